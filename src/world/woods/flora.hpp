#pragma once

#include "holmgang/core/random.hpp"
#include "holmgang/world/object.hpp"

// What grows in each biome, and what it looks like. Positions are left to the caller.
namespace holmgang {

/// The chance, from 0 to 1, that a seed takes root or a log lies in this biome.
float fertility(Biome biome);

/// A tree or bush of a random shape, in its biome's colour.
Object random_plant(Biome biome, Random& random);

/// A plant that looks like its parent.
Object offspring(const Object& parent, Random& random);

Object random_log(Random& random);

}  // namespace holmgang

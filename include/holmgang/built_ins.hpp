#pragma once

#include "holmgang/engine/registry.hpp"

namespace holmgang {

/// Holmgang's own games, bots, generators and benchmarks. Add yours to it.
Registry built_ins();

}  // namespace holmgang

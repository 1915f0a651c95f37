#include "world/woods/flora.hpp"

#include <algorithm>

namespace holmgang {
namespace {

struct Flora {
  float fertility = 0;
  float bushes = 0;    ///< The share of plants that are bushes.
  float conifers = 0;  ///< The share of trees that are pointed.
  Colour leaves = 0;
};

Flora flora_of(Biome biome) {
  switch (biome) {
    case Biome::beach:
      return {0.03F, 0.7F, 0, 0x7d9c4a};
    case Biome::snow:
      return {0.12F, 0.1F, 1, 0x8fb0a4};
    case Biome::tundra:
      return {0.2F, 0.7F, 1, 0x7f8f62};
    case Biome::bare:
      return {0.08F, 0.8F, 1, 0x7b8058};
    case Biome::scorched:
      return {0.04F, 0.8F, 1, 0x6e6046};
    case Biome::taiga:
      return {0.8F, 0.1F, 1, 0x2c5c48};
    case Biome::shrubland:
      return {0.5F, 0.8F, 0.7F, 0x6b8347};
    case Biome::temperate_desert:
      return {0.14F, 0.8F, 0.5F, 0x8e9550};
    case Biome::temperate_rain_forest:
      return {1, 0.2F, 0.5F, 0x23683c};
    case Biome::deciduous_forest:
      return {0.8F, 0.2F, 0.1F, 0x4c8433};
    case Biome::grassland:
      return {0.22F, 0.55F, 0, 0x67993a};
    case Biome::tropical_rain_forest:
      return {1, 0.25F, 0, 0x1c7438};
    case Biome::seasonal_forest:
      return {0.65F, 0.25F, 0, 0x5b932b};
    case Biome::subtropical_desert:
      return {0.1F, 0.8F, 0, 0x98984c};
    case Biome::ocean:
    case Biome::lake:
    case Biome::marsh:
    case Biome::ice:
      break;
  }
  return {};
}

Colour varied(Colour colour, float spread, Random& random) {
  const float light = random.uniform(1 - spread, 1 + spread);
  Colour result = 0;
  for (const unsigned shift : {16U, 8U, 0U}) {
    const float channel =
        static_cast<float>(colour >> shift & 0xffU) * light * random.uniform(1 - spread, 1 + spread);
    result |= static_cast<Colour>(std::min(channel, 255.F)) << shift;
  }
  return result;
}

/// Sets a tree's trunk to suit its crown, which starts above a standing player's head.
void fit_trunk(Object& tree, Random& random) {
  tree.trunk.length = 0.1F * tree.crown.height + random.uniform(2.1F, 3.2F);
  tree.trunk.radius = 0.12F + 0.045F * tree.crown.height;
  tree.trunk.tip_radius = 0.6F * tree.trunk.radius;
}

}  // namespace

float fertility(Biome biome) { return flora_of(biome).fertility; }

Object random_plant(Biome biome, Random& random) {
  const Flora flora = flora_of(biome);
  Object plant{.bearing = random.direction(), .colour = varied(flora.leaves, 0.14F, random)};
  if (random.chance(flora.bushes)) {
    plant.kind = ObjectKind::bush;
    plant.crown = {random.uniform(1.5F, 2.4F), random.uniform(1.0F, 1.5F), random.uniform(0.7F, 1.3F)};
    return plant;
  }
  if (random.chance(flora.conifers)) {
    plant.crown = {random.uniform(4.5F, 7), random.uniform(2.6F, 3.4F), random.uniform(0.5F, 0.8F)};
  } else {
    plant.crown = {random.uniform(3, 5), random.uniform(2.1F, 3.2F), random.uniform(1.7F, 2.9F)};
  }
  fit_trunk(plant, random);
  return plant;
}

Object offspring(const Object& parent, Random& random) {
  Object child = parent;
  child.bearing = random.direction();
  child.colour = varied(parent.colour, 0.04F, random);
  const bool is_tree = parent.kind == ObjectKind::tree;
  const float height = std::clamp(parent.crown.height * random.uniform(0.85F, 1.12F), is_tree ? 2.5F : 1.4F,
                                  is_tree ? 7.5F : 2.6F);
  const float widest = std::max(parent.crown.lower_handle, parent.crown.upper_handle);
  const float scale = std::min(height / parent.crown.height, 3.5F / widest);
  child.crown = {height, parent.crown.lower_handle * scale, parent.crown.upper_handle * scale};
  if (is_tree) fit_trunk(child, random);
  return child;
}

Object random_log(Random& random) {
  Object log{
      .kind = ObjectKind::log, .bearing = random.direction(), .colour = varied(0x76573a, 0.1F, random)};
  log.trunk.length = random.uniform(2.5F, 4.8F);
  log.trunk.radius = random.uniform(0.38F, 0.62F);
  log.trunk.tip_radius = 0.8F * log.trunk.radius;
  return log;
}

}  // namespace holmgang

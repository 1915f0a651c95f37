#include "holmgang/built_ins.hpp"

#include "games/paintbol/register.hpp"
#include "games/steal_tower/register.hpp"
#include "games/tanks/register.hpp"
#include "holmgang/world/field.hpp"
#include "holmgang/world/fractal.hpp"
#include "holmgang/world/island.hpp"
#include "holmgang/world/woods.hpp"

namespace holmgang {

Registry built_ins() {
  Registry registry;
  registry.add_generator<Island, Woods>("island",
                                        "An island with lakes, rivers, biomes, woods and clearings");
  registry.add_generator<Flat, Walls>("field", "Flat ground with walls, the same from every side");
  registry.add_generator<Perlin, Woods>("perlin", "Rolling hills and lakes from octaves of Perlin noise");
  registry.add_generator<DiamondSquare, Woods>("diamond-square",
                                               "Craggy hills and lakes from diamond and square steps");
  paintbol::add_to(registry);
  steal_tower::add_to(registry);
  tanks::add_to(registry);
  return registry;
}

}  // namespace holmgang

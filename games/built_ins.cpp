#include "holmgang/built_ins.hpp"

#include "built_in_packages.hpp"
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
  for (const GamePackage* package : built_in_packages) registry.add_package(*package);
  return registry;
}

}  // namespace holmgang

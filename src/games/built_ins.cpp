#include "holmgang/built_ins.hpp"

#include "games/paintbol/register.hpp"
#include "holmgang/world/island.hpp"
#include "holmgang/world/woods.hpp"

namespace holmgang {

Registry built_ins() {
  Registry registry;
  registry.add_generator<Island, Woods>("island",
                                        "An island with lakes, rivers, biomes, woods and clearings");
  paintbol::add_to(registry);
  return registry;
}

}  // namespace holmgang

#include "holmgang/world/generator.hpp"

#include "holmgang/core/archive.hpp"

namespace holmgang {

MapGenerator::MapGenerator(std::string name, std::string summary, const Type& parameters, MakeSurface surface,
                           MakeObjects objects)
    : name_(std::move(name)),
      summary_(std::move(summary)),
      parameters_(&parameters),
      make_surface_(surface),
      make_objects_(objects) {}

SharedMap MapGenerator::generate(const Settings& settings, Seed seed) const {
  const Instance instance(*parameters_);
  const Ref chosen = instance.ref();
  configure({chosen}, settings, name_ + " parameter");
  Terrain terrain = make_surface_(chosen.data, derive_seed(seed, "surface")).terrain;
  std::vector<Object> objects = make_objects_(chosen.data, terrain, derive_seed(seed, "objects"));
  return std::make_shared<const Map>(std::move(terrain), std::move(objects),
                                     MapOrigin{name_, seed, to_value(chosen)});
}

}  // namespace holmgang

#include "holmgang/world/generator.hpp"

#include "holmgang/core/archive.hpp"
#include "holmgang/core/error.hpp"
#include "holmgang/world/fractal.hpp"

namespace holmgang {

MapGenerator::MapGenerator(std::string name, std::string summary, const Type& parameters,
                           std::size_t surface_parameters, MakeSurface surface, MakeObjects objects)
    : name_(std::move(name)),
      summary_(std::move(summary)),
      parameters_(&parameters),
      surface_parameters_(surface_parameters),
      make_surface_(surface),
      make_objects_(objects) {}

Draft MapGenerator::draft(const Settings& settings, Seed seed, Stage last) const {
  const Instance instance(*parameters_);
  const Ref chosen = instance.ref();
  configure({chosen}, settings, name_ + " parameter");
  Surface surface = make_surface_(chosen.data, derive_seed(seed, "surface"));
  std::vector<Object> objects;
  if (last == Stage::objects)
    objects = make_objects_(chosen.data, surface.terrain, derive_seed(seed, "objects"));
  return {std::make_shared<const Map>(std::move(surface.terrain), std::move(objects),
                                      MapOrigin{name_, seed, to_value(chosen)}),
          std::move(surface.layers)};
}

Landscape MapGenerator::endless(const Settings& settings, Seed seed) const {
  if (!is_endless()) throw InputError("the generator " + name_ + " makes no endless terrain");
  const Instance instance(*parameters_);
  configure({instance.ref()}, settings, name_ + " parameter");
  return make_landscape_(instance.ref().data, derive_seed(seed, "surface"));
}

}  // namespace holmgang

#pragma once

#include "holmgang/world/generator.hpp"
#include "world/object_shapes.hpp"

namespace holmgang::server {

/// A map as the browser draws it; web/README.md has the format.
class Scene {
 public:
  explicit Scene(SharedMap map);

  Value whole() const;
  Value without_objects() const;
  /// The `parts` of some of the map's objects.
  std::string parts_of(const std::vector<int>& objects) const;

 private:
  SharedMap map_;
  ObjectShapes shapes_;
  std::vector<std::vector<ObjectShapes::Part>> parts_;
};

/// The generator's own, and those that every map has.
Value layers_of(const Draft& draft);

}  // namespace holmgang::server

#pragma once

#include <map>
#include <string>

#include "world/object_mesh.hpp"

namespace holmgang {

/// Any number of objects as stretched copies of a few meshes, so that a renderer needs few draw calls.
/// Outlines are rounded to a shape's, by at most 3% of an object's width.
class ObjectShapes {
 public:
  struct Shape {
    std::string name;
    Mesh mesh;
  };
  struct Part {
    int shape = 0;
    Colour colour = 0;
    std::array<Vec3, 4> transform{};  ///< Where the three axes and the origin go.
  };

  /// Adds shapes as they are needed.
  std::vector<Part> parts_of(const Object& object);
  const std::vector<Shape>& shapes() const { return shapes_; }

 private:
  int shape_for(const std::string& name, float first_width, float last_width);

  std::vector<Shape> shapes_;
  std::map<std::pair<std::string, int>, int> indices_;
};

}  // namespace holmgang

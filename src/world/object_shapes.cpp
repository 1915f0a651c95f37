#include "world/object_shapes.hpp"

#include <cmath>

namespace holmgang {
namespace {

/// A shape's two widths add up to 1, in steps of one over this.
constexpr int width_steps = 16;

Mesh unit_mesh(const std::string& name, float first) {
  if (name == "wall") return block_mesh({.reach = Vec3(1)}, 0);
  if (name == "crown") return crown_mesh({1, first, 1 - first}, 7);
  return trunk_mesh({1, first, 1 - first}, name == "log" ? 0.03F : 0, name == "log" ? 7 : 6);
}

/// Puts y along `axis`, turned by `twist` where the axis is upright.
std::array<Vec3, 4> placed(Vec3 base, Vec3 axis, float length, float width, float twist) {
  const Vec3 across = at_height(heading(twist + 90), 0);
  return {across * width, axis * length, glm::cross(across, axis) * width, base};
}

}  // namespace

int ObjectShapes::shape_for(const std::string& name, float first_width, float last_width) {
  const float sum = first_width + last_width;
  const int step = sum > 0 ? static_cast<int>(std::lround(width_steps * first_width / sum)) : 0;
  const auto [place, is_new] = indices_.emplace(std::pair(name, step), static_cast<int>(shapes_.size()));
  if (is_new) shapes_.push_back({name, unit_mesh(name, static_cast<float>(step) / width_steps)});
  return place->second;
}

std::vector<ObjectShapes::Part> ObjectShapes::parts_of(const Object& object) {
  std::vector<Part> parts;
  if (const std::optional<Block> wall = object.block()) {
    const auto axis = [&](Vec3 shares) { return wall->point_at(shares) - wall->centre; };
    parts.push_back({shape_for("wall", 0, 0),
                     object.colour,
                     {axis({1, 0, 0}), axis({0, 1, 0}), axis({0, 0, 1}), wall->centre}});
  }
  if (object.has_trunk()) {
    const Solid solid = object.trunk_solid();
    const Trunk& trunk = object.trunk;
    const bool is_log = object.kind == ObjectKind::log;
    parts.push_back(
        {shape_for(is_log ? "log" : "trunk", trunk.radius, trunk.tip_radius),
         is_log ? object.colour : bark_colour,
         placed(solid.base, solid.axis, solid.length, trunk.radius + trunk.tip_radius, object.bearing)});
  }
  if (object.has_crown()) {
    const Crown& crown = object.crown;
    parts.push_back({shape_for("crown", crown.lower_handle, crown.upper_handle), object.colour,
                     placed(object.crown_base(), {0, 1, 0}, crown.height,
                            crown.lower_handle + crown.upper_handle, object.bearing)});
  }
  return parts;
}

}  // namespace holmgang

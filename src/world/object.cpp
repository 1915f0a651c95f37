#include "holmgang/world/object.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

namespace holmgang {
namespace {

constexpr Vec3 up{0, 1, 0};
/// Trunks and walls reach below their position, so that no gap opens under them on a slope.
constexpr float root_depth = 0.4F;

/// The parameter at which a crown's outline is widest: where its derivative, a quadratic, is zero.
float widest_at(const Crown& crown) {
  const float low = crown.lower_handle;
  const float high = crown.upper_handle;
  return low / (2 * low - high + std::sqrt(low * low - low * high + high * high));
}

/// The solid that meets the outline at both ends of a stretch, and half way up it.
Solid crown_slice(const Crown& crown, Vec3 base, float from, float to) {
  const Vec2 first = crown.outline(from);
  const Vec2 last = crown.outline(to);
  for (int i = 0; i < 12; ++i) {
    const float middle = (from + to) / 2;
    (crown.outline(middle).y < (first.y + last.y) / 2 ? from : to) = middle;
  }
  return Solid::through(raised(base, first.y), up, last.y - first.y, first.x, crown.outline(from).x, last.x);
}

}  // namespace

void Trunk::fields(Fields& f) {
  f("length", length).range(0, 50);
  f("radius", radius).range(0, 10);
  f("tip_radius", tip_radius).range(0, 10);
}

Vec2 Crown::outline(float t) const {
  return {3 * t * (1 - t) * ((1 - t) * lower_handle + t * upper_handle), height * t * t * (3 - 2 * t)};
}

void Crown::fields(Fields& f) {
  f("height", height).range(0, 50);
  f("lower_handle", lower_handle).range(0, 20);
  f("upper_handle", upper_handle).range(0, 20);
}

void Slab::fields(Fields& f) {
  f("length", length).range(0, 50);
  f("height", height).range(0, 50);
  f("thickness", thickness).range(0, 10);
}

bool Footprint::covers(Vec2 point, float margin) const {
  return length_squared(point - nearest_on_segment(point, from, to)) < (radius + margin) * (radius + margin);
}

Solid Object::trunk_solid() const {
  const float middle = (trunk.radius + trunk.tip_radius) / 2;
  if (kind != ObjectKind::log) {
    return Solid::through(raised(position, -root_depth), up, trunk.length + root_depth, trunk.radius, middle,
                          trunk.tip_radius);
  }
  const Vec3 axis = at_height(heading(bearing) * cos_degrees(pitch), sin_degrees(pitch));
  const Vec3 centre = raised(position, 0.7F * middle);
  return Solid::through(centre - axis * (trunk.length / 2), axis, trunk.length, trunk.radius, middle,
                        trunk.tip_radius);
}

Vec3 Object::crown_base() const {
  // A bush is sunk into the ground, and a tree's crown onto its trunk.
  return raised(position,
                kind == ObjectKind::bush ? -0.25F * crown.height : trunk.length - 0.1F * crown.height);
}

std::vector<Solid> Object::solids() const {
  std::vector<Solid> parts;
  if (has_trunk()) parts.push_back(trunk_solid());
  if (has_crown()) {
    const float widest = widest_at(crown);
    parts.push_back(crown_slice(crown, crown_base(), 0, widest));
    parts.push_back(crown_slice(crown, crown_base(), widest, 1));
  }
  return parts;
}

std::optional<Block> Object::block() const {
  if (kind != ObjectKind::wall) return std::nullopt;
  return Block{raised(position, (slab.height - root_depth) / 2), heading(bearing),
               Vec3(slab.length, slab.height + root_depth, slab.thickness) / 2.F};
}

Footprint Object::footprint() const {
  if (const std::optional<Block> wall = block())
    return {on_ground(wall->point_at({-1, 0, 0})), on_ground(wall->point_at({1, 0, 0})), wall->reach.z};
  const Vec2 centre = on_ground(position);
  if (kind == ObjectKind::bush) return {centre, centre, crown.outline(widest_at(crown)).x};
  const Solid solid = trunk_solid();
  return {on_ground(solid.base), on_ground(solid.base + solid.axis * solid.length),
          std::max(trunk.radius, trunk.tip_radius)};
}

Box Object::bounds() const {
  Box box{position, position};
  for (const Solid& solid : solids()) {
    const Vec3 slant = glm::max(Vec3(1) - solid.axis * solid.axis, Vec3(0));
    const Vec3 reach =
        Vec3(std::sqrt(slant.x), std::sqrt(slant.y), std::sqrt(slant.z)) * solid.widest_radius();
    for (const Vec3 end : {solid.base, solid.base + solid.axis * solid.length}) {
      box = {glm::min(box.low, end - reach), glm::max(box.high, end + reach)};
    }
  }
  if (const std::optional<Block> wall = block()) {
    for (const Vec3 corner : {Vec3(-1, 1, -1), Vec3(-1, 1, 1), Vec3(1, 1, -1), Vec3(1, 1, 1)})
      box = {glm::min(box.low, wall->point_at(corner)), glm::max(box.high, wall->point_at(corner))};
  }
  box.low.y = position.y;  // What is buried does not count.
  return box;
}

void Object::fields(Fields& f) {
  f("kind", kind);
  f("position", position).range(-10'000, 10'000);
  f("bearing", bearing).range(-360, 360);
  f("pitch", pitch).range(-90, 90);
  f("trunk", trunk);
  f("crown", crown);
  f("slab", slab);
  f("colour", colour);
}

}  // namespace holmgang

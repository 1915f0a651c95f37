#include "world/rays/object_index.hpp"

#include <limits>
#include <numeric>

#include "world/rays/kernels.hpp"

namespace holmgang {

BoundedSolid::BoundedSolid(const Solid& shape, Vec2 centre)
    : solid(shape), upright(shape.axis == Vec3(0, 1, 0)) {
  const Vec3 end = shape.base + shape.axis * shape.length;
  const float widest = shape.widest_radius();
  const float overhang = widest * glm::length(on_ground(shape.axis)) + culling_margin;
  radius = std::max(glm::distance(on_ground(shape.base), centre), glm::distance(on_ground(end), centre)) +
           widest + culling_margin;
  low = std::min(shape.base.y, end.y) - overhang;
  high = std::max(shape.base.y, end.y) + overhang;
}

Silhouette::Silhouette(std::span<const BoundedSolid> parts)
    : solid_count(static_cast<int>(parts.size())), solids(parts.data()) {
  for (std::size_t part = 0; part < parts.size(); ++part) {
    radii.at(part) = parts[part].radius;
    lows.at(part) = parts[part].low;
    highs.at(part) = parts[part].high;
    widest = std::max(widest, parts[part].radius);
  }
}

void ObjectIndex::add_outline(Vec2 centre, float radius, std::span<const BoundedSolid> solids) {
  constexpr float far = std::numeric_limits<float>::max();
  float stem = radius;
  float bottom = -far;
  float waist = far;
  float top = far;
  if (!solids.empty()) {
    const BoundedSolid& lowest = *std::ranges::min_element(solids, {}, &BoundedSolid::low);
    stem = lowest.radius;
    bottom = lowest.low;
    top = std::ranges::max_element(solids, {}, &BoundedSolid::high)->high;
    for (const BoundedSolid& part : solids) {
      if (part.radius > stem) waist = std::min(waist, part.low);
    }
  }
  outlines_.x.push_back(centre.x);
  outlines_.z.push_back(centre.y);
  outlines_.stem.push_back(stem);
  outlines_.whole.push_back(radius);
  outlines_.bottom.push_back(bottom);
  outlines_.waist.push_back(waist);
  outlines_.top.push_back(top);
}

Profile ObjectIndex::profile_of(const Object& object, std::span<const BoundedSolid> solids) {
  const int next_shape = static_cast<int>(other_shapes_.size());
  if (const std::optional<Block> block = object.block()) {
    other_shapes_.emplace_back(*block);
    return {.other_shape = next_shape};
  }
  if (object.kind == ObjectKind::log) {
    other_shapes_.emplace_back(solids.front().solid);
    return {.other_shape = next_shape};
  }
  Profile profile;
  for (std::size_t part = 0; part < solids.size(); ++part) {
    const Solid& solid = solids[part].solid;
    profile.a.at(part) = solid.a;
    profile.b.at(part) = solid.b;
    profile.c.at(part) = solid.c;
    profile.length.at(part) = solid.length;
    profile.base.at(part) = solid.base.y;
  }
  return profile;
}

void ObjectIndex::add(const Object& object, int index) {
  const Vec2 centre = on_ground(object.position);
  const std::size_t first_solid = solids_.size();
  for (const Solid& solid : object.solids()) solids_.emplace_back(solid, centre);
  const std::span solids = std::span(solids_).subspan(first_solid);

  Silhouette& silhouette = silhouettes_.emplace_back(solids);
  silhouette.object = index;
  for (const Vec3 point : sight_points(object))
    silhouette.point_heights.at(silhouette.point_count++) = point.y;

  const std::optional<Block> block = object.block();
  const float radius = block ? glm::length(on_ground(block->reach)) + culling_margin : silhouette.widest;
  has_walls_ = has_walls_ || block;
  widest_ = std::max(widest_, radius);
  objects_.push_back(index);
  profiles_.push_back(profile_of(object, solids));
  add_outline(centre, radius, solids);
}

ObjectIndex::ObjectIndex(const Map& map)
    : columns_(static_cast<int>(map.terrain().size().x / column_width) + 1),
      rows_(static_cast<int>(map.terrain().size().y / row_height) + 1),
      cell_starts_(columns_ * rows_ + 1) {
  const std::vector<Object>& objects = map.objects();
  std::vector<std::pair<int, int>> by_cell;
  by_cell.reserve(objects.size());
  for (int i = 0; i < std::ssize(objects); ++i)
    by_cell.emplace_back(row_at(objects[i].position.z) * columns_ + column_at(objects[i].position.x), i);
  std::ranges::sort(by_cell);

  solids_.reserve(objects.size() * Silhouette::most_solids);  // Silhouettes point into it.
  silhouettes_.reserve(objects.size());
  profiles_.reserve(objects.size());
  for (const auto& [cell, index] : by_cell) {
    ++cell_starts_[cell + 1];
    add(objects[index], index);
  }
  std::partial_sum(cell_starts_.begin(), cell_starts_.end(), cell_starts_.begin());
  for (int spare = 0; spare < most_lanes; ++spare) add_outline({}, 0, {});
}

void ObjectIndex::runs_near(const Eye& eye, std::vector<Run>& runs) const {
  const auto [low, high] = eye.bounds();
  runs.clear();
  for (int row = row_at(low.y - widest_), last = row_at(high.y + widest_); row <= last; ++row)
    runs.push_back(run(row, low.x - widest_, high.x + widest_));
}

}  // namespace holmgang

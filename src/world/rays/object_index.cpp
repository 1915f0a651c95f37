#include "world/rays/object_index.hpp"

#include <numeric>

#include "holmgang/world/rays.hpp"

namespace holmgang {

Circle Circle::around(const Solid& solid, Vec2 centre) {
  // Culling must never drop a ray that the exact test would block, whatever the rounding.
  constexpr float margin = 0.01F;
  const float to_base = glm::length(on_ground(solid.base) - centre);
  const float to_end = glm::length(on_ground(solid.base + solid.axis * solid.length) - centre);
  return {centre, std::max(to_base, to_end) + solid.widest_radius() + margin};
}

ObjectIndex::ObjectIndex(const Map& map)
    : grid_(Grid::over(map.terrain().size(), 4)), cell_starts_(grid_.count() + 1) {
  const std::vector<Object>& objects = map.objects();
  std::vector<std::pair<int, int>> by_cell;
  by_cell.reserve(objects.size());
  for (int i = 0; i < std::ssize(objects); ++i)
    by_cell.emplace_back(grid_.index_at(on_ground(objects[i].position)), i);
  std::ranges::sort(by_cell);

  for (const auto& [cell, index] : by_cell) {
    ++cell_starts_[cell + 1];
    const Object& object = objects[index];
    Entry entry{.circle = {on_ground(object.position), 0},
                .object = index,
                .first_solid = static_cast<int>(solids_.size()),
                .first_point = static_cast<int>(points_.size())};
    for (const Solid& solid : object.solids()) {
      entry.circle.radius = std::max(entry.circle.radius, Circle::around(solid, entry.circle.centre).radius);
      solids_.push_back(solid);
      ++entry.solid_count;
    }
    for (const Vec3 point : holmgang::sight_points(object)) {
      points_.push_back(point);
      ++entry.point_count;
    }
    widest_ = std::max(widest_, entry.circle.radius);
    entries_.push_back(entry);
  }
  std::partial_sum(cell_starts_.begin(), cell_starts_.end(), cell_starts_.begin());
}

}  // namespace holmgang

#include "world/rays/object_index.hpp"

#include <limits>
#include <numeric>

namespace holmgang {
namespace {

constexpr float culling_margin = 0.01F;

}  // namespace

BoundedSolid::BoundedSolid(const Solid& shape, Vec2 centre) : solid(shape) {
  const Vec3 end = shape.base + shape.axis * shape.length;
  const float widest = shape.widest_radius();
  const float overhang = widest * glm::length(on_ground(shape.axis)) + culling_margin;
  radius = std::max(glm::distance(on_ground(shape.base), centre), glm::distance(on_ground(end), centre)) +
           widest + culling_margin;
  low = std::min(shape.base.y, end.y) - overhang;
  high = std::max(shape.base.y, end.y) + overhang;
}

ObjectIndex::Outline ObjectIndex::outline_of(const Entry& entry) const {
  constexpr float far = std::numeric_limits<float>::max();
  const float whole = entry.radius * entry.radius;
  if (entry.block >= 0 || entry.solid_count == 0) return {entry.centre, -far, far, {whole, whole}};
  const float stem = std::ranges::min_element(solids(entry), {}, &BoundedSolid::low)->radius;
  Outline outline{entry.centre, far, -far, {stem * stem, whole}};
  for (const BoundedSolid& part : solids(entry)) {
    if (part.radius > stem) outline.waist = std::min(outline.waist, part.low);
    outline.top = std::max(outline.top, part.high);
  }
  return outline;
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
    Entry entry{.centre = on_ground(object.position),
                .object = index,
                .first_solid = static_cast<int>(solids_.size()),
                .first_point = static_cast<int>(points_.size())};
    for (const Solid& solid : object.solids()) {
      entry.radius = std::max(entry.radius, solids_.emplace_back(solid, entry.centre).radius);
      ++entry.solid_count;
    }
    if (const std::optional<Block> block = object.block()) {
      entry.block = static_cast<int>(blocks_.size());
      entry.radius = glm::length(on_ground(blocks_.emplace_back(*block).reach)) + culling_margin;
    }
    for (const Vec3 point : holmgang::sight_points(object)) {
      points_.push_back(point);
      ++entry.point_count;
    }
    widest_ = std::max(widest_, entry.radius);
    entries_.push_back(entry);
    outlines_.push_back(outline_of(entry));
  }
  std::partial_sum(cell_starts_.begin(), cell_starts_.end(), cell_starts_.begin());
}

}  // namespace holmgang

#include "world/rays/object_index.hpp"

#include <limits>
#include <numeric>

#include "world/rays/kernels.hpp"

namespace holmgang {
namespace {

constexpr float culling_margin = 0.01F;

}  // namespace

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

void ObjectIndex::add_outline(const Entry& entry) {
  constexpr float far = std::numeric_limits<float>::max();
  float stem = entry.radius;
  float waist = far;
  float top = far;
  if (entry.block < 0 && entry.solid_count > 0) {
    stem = std::ranges::min_element(solids(entry), {}, &BoundedSolid::low)->radius;
    top = std::ranges::max_element(solids(entry), {}, &BoundedSolid::high)->high;
    for (const BoundedSolid& part : solids(entry)) {
      if (part.radius > stem) waist = std::min(waist, part.low);
    }
  }
  outlines_.x.push_back(entry.centre.x);
  outlines_.z.push_back(entry.centre.y);
  outlines_.stem.push_back(stem);
  outlines_.whole.push_back(entry.radius);
  outlines_.waist.push_back(waist);
  outlines_.top.push_back(top);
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

  for (const auto& [cell, index] : by_cell) {
    ++cell_starts_[cell + 1];
    const Object& object = objects[index];
    Entry entry{.centre = on_ground(object.position),
                .object = index,
                .first_solid = static_cast<int>(solids_.size())};
    for (const Solid& solid : object.solids()) {
      entry.radius = std::max(entry.radius, solids_.emplace_back(solid, entry.centre).radius);
      ++entry.solid_count;
    }
    if (const std::optional<Block> block = object.block()) {
      entry.block = static_cast<int>(blocks_.size());
      entry.radius = glm::length(on_ground(blocks_.emplace_back(*block).reach)) + culling_margin;
    }
    widest_ = std::max(widest_, entry.radius);
    entries_.push_back(entry);
    add_outline(entry);
  }
  std::partial_sum(cell_starts_.begin(), cell_starts_.end(), cell_starts_.begin());
  for (int spare = 0; spare < most_lanes; ++spare) add_outline({});

  silhouettes_.reserve(entries_.size());
  for (const Entry& entry : entries_) {
    Silhouette& silhouette = silhouettes_.emplace_back(solids(entry));
    silhouette.object = entry.object;
    for (const Vec3 point : sight_points(objects[entry.object]))
      silhouette.point_heights.at(silhouette.point_count++) = point.y;
  }
}

void ObjectIndex::runs_near(const Eye& eye, std::vector<Run>& runs) const {
  const auto [low, high] = eye.bounds();
  runs.clear();
  for (int row = row_at(low.y - widest_), last = row_at(high.y + widest_); row <= last; ++row)
    runs.push_back(run(row, low.x - widest_, high.x + widest_));
}

}  // namespace holmgang

#include "world/rays/sight_batch.hpp"

#include <numeric>

namespace holmgang {
namespace {

/// Stands in for a distance of zero in a division.
constexpr float hair = 1e-6F;

/// Close to the angle from `forward` in quarter turns, for far less work. See Sectors.
float pseudo_angle(Vec2 forward, Vec2 offset) {
  const float ahead = glm::dot(forward, offset);
  const float aside = cross(forward, offset);
  const float t = (std::abs(ahead) - std::abs(aside)) / (std::abs(ahead) + std::abs(aside) + 1e-20F);
  const float from_side = 0.5F + t * (0.623F - 0.123F * t * t);
  return std::copysign(1 - std::copysign(from_side, ahead), aside);
}

}  // namespace

void SightBatch::gather(const ObjectIndex& objects, const Eye& eye) {
  gathered_.clear();
  const Vec2 origin = on_ground(eye.position());
  objects.for_each_near(eye, [&](const ObjectIndex::Entry& entry) {
    const Vec2 offset = entry.centre - origin;
    gathered_.push_back({&entry, pseudo_angle(eye.forward(), offset), glm::length(offset),
                         eye.covers(at_height(entry.centre, 0))});
  });

  const float rings_per_metre = rings / std::max(eye.range(), 1.F);
  const auto ring_of = [&](const Nearby& nearby) {
    return std::min(static_cast<int>(nearby.distance * rings_per_metre), rings - 1);
  };
  std::array<int, rings + 1> next{};
  for (const Nearby& nearby : gathered_) ++next[ring_of(nearby) + 1];
  std::partial_sum(next.begin(), next.end(), next.begin());
  nearest_first_.resize(gathered_.size());
  for (const Nearby& nearby : gathered_) nearest_first_[next[ring_of(nearby)]++] = nearby;
}

void SightBatch::sort_rays(const ObjectIndex& objects, const Eye& eye) {
  sector_starts_.fill(0);
  for (const Nearby& nearby : gathered_) {
    sector_starts_[Sectors::of(nearby.angle) + 1] += nearby.is_target ? nearby.entry->point_count : 0;
  }
  std::partial_sum(sector_starts_.begin(), sector_starts_.end(), sector_starts_.begin());

  const std::size_t padded = sector_starts_.back() + RayBundle::padding;
  if (padded > ends_.size()) {
    for (std::vector<float>* values : {&x_, &y_, &z_, &slopes_, &reach_}) values->resize(padded);
    targets_.resize(padded);
    ends_.resize(padded);
  }
  auto next = sector_starts_;
  for (const Nearby& nearby : gathered_) {
    if (!nearby.is_target) continue;
    for (const Vec3 point : objects.sight_points(*nearby.entry)) {
      const int ray = next[Sectors::of(nearby.angle)]++;
      const Vec3 span = point - eye.position();
      x_[ray] = span.x;
      y_[ray] = span.y;
      z_[ray] = span.z;
      slopes_[ray] = span.y / std::max(nearby.distance, hair);
      ends_[ray] = point;
      reach_[ray] = nearby.distance;
      targets_[ray] = nearby.entry->object;
    }
  }
}

Occluders SightBatch::list_occluders(const ObjectIndex& objects, const Eye& eye,
                                     std::span<const Solid> others) {
  std::size_t padded = others.size() + RayBundle::padding;
  for (const Nearby& nearby : gathered_) padded += nearby.entry->solid_count;
  if (padded > solids_.size()) {
    solids_.resize(padded);
    owners_.resize(padded);
    for (std::vector<float>* values : {&angles_, &distances_, &radii_, &lows_, &highs_})
      values->resize(padded, 1);
  }
  int count = 0;
  const auto add = [&](const Solid& solid, const BoundedSolid& bounds, int object, float angle,
                       float distance) {
    solids_[count] = &solid;
    owners_[count] = object;
    angles_[count] = angle;
    distances_[count] = distance;
    radii_[count] = bounds.radius;
    lows_[count] = bounds.low - eye.position().y;
    highs_[count] = bounds.high - eye.position().y;
    ++count;
  };
  for (const Solid& other : others) {
    const Vec2 offset = on_ground(other.base - eye.position());
    add(other, {other, on_ground(other.base)}, -1, pseudo_angle(eye.forward(), offset), glm::length(offset));
  }
  for (const Nearby& nearby : nearest_first_) {
    for (const BoundedSolid& part : objects.solids(*nearby.entry))
      add(part.solid, part, nearby.entry->object, nearby.angle, nearby.distance);
  }
  return {solids_.data(), owners_.data(), angles_.data(), distances_.data(),
          radii_.data(),  lows_.data(),   highs_.data(),  count};
}

void SightBatch::look(const GroundRays& ground, const ObjectIndex& objects, const RayKernels& kernels,
                      const Eye& eye, std::span<const Solid> others, std::vector<int>& seen) {
  gather(objects, eye);
  sort_rays(objects, eye);
  kernels.occlude({x_.data(), y_.data(), z_.data(), slopes_.data(), targets_.data(), reach_.data()},
                  {sector_starts_.data()}, eye.position(), list_occluders(objects, eye, others));

  const bool walls_near =
      std::ranges::any_of(gathered_, [](const Nearby& nearby) { return nearby.entry->block >= 0; });
  const auto meets_wall = [&](int ray) {
    return objects.any_along(
        on_ground(eye.position()), on_ground(ends_[ray]), [&](const ObjectIndex::Entry& entry) {
          return entry.object != targets_[ray] && objects.block_entry(entry, eye.position(), ends_[ray]);
        });
  };

  // Walls and the ground come last, and an object's second ray is spared once its first arrives.
  seen.clear();
  for (int ray = 0; ray < sector_starts_.back(); ++ray) {
    if (reach_[ray] < 0 || (!seen.empty() && seen.back() == targets_[ray])) continue;
    if (walls_near && meets_wall(ray)) continue;
    if (ground.clear(eye.position(), ends_[ray])) seen.push_back(targets_[ray]);
  }
  std::ranges::sort(seen);
}

}  // namespace holmgang

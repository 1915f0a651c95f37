#include "world/rays/sight_batch.hpp"

#include <numeric>

namespace holmgang {
namespace {

/// Stands in for a distance of zero in a division.
constexpr float hair = 1e-6F;

/// A cheap stand-in for the angle from `forward`: it runs from -2 to 2 around the circle, and never changes
/// faster than the angle does in radians.
float pseudo_angle(Vec2 forward, Vec2 offset) {
  const float ahead = glm::dot(forward, offset);
  const float aside = cross(forward, offset);
  const float ratio = ahead / (std::abs(ahead) + std::abs(aside) + 1e-20F);
  return std::copysign(1 - ratio, aside);
}

int sector_of(float angle, int sectors) {
  return std::clamp(static_cast<int>((angle + 2) * (static_cast<float>(sectors) / 4)), 0, sectors - 1);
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
    sector_starts_[sector_of(nearby.angle, sectors) + 1] += nearby.is_target ? nearby.entry->point_count : 0;
  }
  std::partial_sum(sector_starts_.begin(), sector_starts_.end(), sector_starts_.begin());

  const std::size_t padded = sector_starts_.back() + RayBundle::padding;
  for (std::vector<float>* values : {&x_, &y_, &z_, &slopes_}) values->resize(padded);
  targets_.resize(padded);
  ends_.resize(padded);
  reach_.assign(padded, -1);
  auto next = sector_starts_;
  for (const Nearby& nearby : gathered_) {
    if (!nearby.is_target) continue;
    for (const Vec3 point : objects.sight_points(*nearby.entry)) {
      const int ray = next[sector_of(nearby.angle, sectors)]++;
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

void SightBatch::add_occluder(const BoundedSolid& bounded, int object, float angle, float distance,
                              float eye_height) {
  const float nearest = std::max(distance - bounded.radius, 0.F);
  const float over_near = 1 / std::max(nearest, hair * hair);
  const float over_far = 1 / (distance + bounded.radius);
  const float low = bounded.low - eye_height;
  const float high = bounded.high - eye_height;
  const auto add = [&](float from, float to) {
    occlusions_.push_back({&bounded.solid, object, sector_starts_[sector_of(from, sectors)],
                           sector_starts_[sector_of(to, sectors) + 1], nearest,
                           std::min(low * over_near, low * over_far),
                           std::max(high * over_near, high * over_far)});
  };
  // A little more than the half angle that the solid spans, for far less work.
  const float half_width = std::min(bounded.radius * over_near, 4.F);
  add(angle - half_width, angle + half_width);
  if (angle - half_width < -2) add(angle - half_width + 4, 2);
  if (angle + half_width > 2) add(-2, angle + half_width - 4);
}

void SightBatch::look(const GroundRays& ground, const ObjectIndex& objects, const RayKernels& kernels,
                      const Eye& eye, std::span<const Solid> others, std::vector<int>& seen) {
  gather(objects, eye);
  sort_rays(objects, eye);

  occlusions_.clear();
  others_.clear();
  for (const Solid& solid : others) others_.emplace_back(solid, on_ground(solid.base));
  for (const BoundedSolid& other : others_) {
    const Vec2 offset = on_ground(other.solid.base - eye.position());
    add_occluder(other, -1, pseudo_angle(eye.forward(), offset), glm::length(offset), eye.position().y);
  }
  for (const Nearby& nearby : nearest_first_) {
    for (const BoundedSolid& part : objects.solids(*nearby.entry)) {
      add_occluder(part, nearby.entry->object, nearby.angle, nearby.distance, eye.position().y);
    }
  }
  kernels.occlude({x_.data(), y_.data(), z_.data(), slopes_.data(), targets_.data(), reach_.data()},
                  eye.position(), occlusions_.data(), static_cast<int>(occlusions_.size()));

  // The ground comes last, and an object's second ray is spared once its first arrives.
  seen.clear();
  for (int ray = 0; ray < sector_starts_.back(); ++ray) {
    if (reach_[ray] < 0 || (!seen.empty() && seen.back() == targets_[ray])) continue;
    if (ground.clear(eye.position(), ends_[ray])) seen.push_back(targets_[ray]);
  }
  std::ranges::sort(seen);
}

}  // namespace holmgang

#include "world/rays/sight_batch.hpp"

#include <numeric>

#include "world/rays/ground_rays.hpp"

namespace holmgang {
namespace {

/// A cheap stand-in for the angle from `forward`: it runs from -2 to 2 around the circle, and never changes
/// faster than the angle does in radians.
float pseudo_angle(Vec2 forward, Vec2 offset) {
  const float ahead = glm::dot(forward, offset);
  const float aside = cross(forward, offset);
  const float ratio = ahead / (std::abs(ahead) + std::abs(aside) + 1e-20F);
  return std::copysign(1 - ratio, aside);
}

int bucket_of(float angle, int buckets) {
  return std::clamp(static_cast<int>((angle + 2) * (static_cast<float>(buckets) / 4)), 0, buckets - 1);
}

}  // namespace

void SightBatch::gather(const ObjectIndex& objects, const Eye& eye) {
  nearby_.clear();
  targets_.clear();
  bucket_starts_.fill(0);
  const Vec2 origin = on_ground(eye.position());
  objects.for_each_within(origin, eye.range(), [&](const ObjectIndex::Entry& entry) {
    if (!eye.may_touch(entry.circle.centre, entry.circle.radius)) return;
    nearby_.push_back(&entry);
    if (!eye.covers(at_height(entry.circle.centre, 0))) return;
    const Vec2 offset = entry.circle.centre - origin;
    const int bucket = bucket_of(pseudo_angle(eye.forward(), offset), buckets);
    targets_.push_back({&entry, bucket, glm::length(offset)});
    bucket_starts_[bucket + 1] += entry.point_count;
  });
  std::partial_sum(bucket_starts_.begin(), bucket_starts_.end(), bucket_starts_.begin());
}

void SightBatch::sort_rays(const ObjectIndex& objects, const Eye& eye) {
  const std::size_t padded = bucket_starts_.back() + RayBundle::padding;
  for (std::vector<float>* values : {&x_, &y_, &z_}) values->resize(padded);
  ray_targets_.resize(padded);
  ends_.resize(padded);
  reach_.assign(padded, -1);
  auto next = bucket_starts_;
  for (const Target& target : targets_) {
    for (const Vec3 point : objects.sight_points(*target.entry)) {
      const int ray = next[target.bucket]++;
      const Vec3 span = point - eye.position();
      x_[ray] = span.x;
      y_[ray] = span.y;
      z_[ray] = span.z;
      ends_[ray] = point;
      reach_[ray] = target.distance;
      ray_targets_[ray] = target.entry->object;
    }
  }
}

void SightBatch::add_occluder(const Eye& eye, Circle circle, int object, std::span<const Solid> solids) {
  const Vec2 offset = circle.centre - on_ground(eye.position());
  const float squared = length_squared(offset);
  const float nearest = std::max(std::sqrt(squared) - circle.radius, 0.F);
  const auto add = [&](float low, float high) {
    const int first = bucket_starts_[bucket_of(low, buckets)];
    const int last = bucket_starts_[bucket_of(high, buckets) + 1];
    if (first == last) return;
    for (const Solid& solid : solids) occlusions_.push_back({&solid, object, first, last, nearest});
  };
  const float tangent_squared = squared - circle.radius * circle.radius;
  if (tangent_squared <= circle.radius * circle.radius) {
    add(-2, 2);
    return;
  }
  const float half_width = circle.radius / std::sqrt(tangent_squared);
  const float angle = pseudo_angle(eye.forward(), offset);
  add(angle - half_width, angle + half_width);
  if (angle - half_width < -2) add(angle - half_width + 4, 2);
  if (angle + half_width > 2) add(-2, angle + half_width - 4);
}

void SightBatch::look(const Scene& scene, const Eye& eye, std::span<const Solid> others,
                      std::vector<int>& seen) {
  gather(scene.objects, eye);
  sort_rays(scene.objects, eye);

  occlusions_.clear();
  for (const ObjectIndex::Entry* entry : nearby_) {
    add_occluder(eye, entry->circle, entry->object, scene.objects.solids(*entry));
  }
  for (const Solid& solid : others) {
    const Circle circle = Circle::around(solid, on_ground(solid.base));
    if (eye.may_touch(circle.centre, circle.radius)) add_occluder(eye, circle, -1, {&solid, 1});
  }
  scene.kernels.occlude({x_.data(), y_.data(), z_.data(), ray_targets_.data(), reach_.data()}, eye.position(),
                        occlusions_.data(), static_cast<int>(occlusions_.size()));

  // The ground costs most, so it comes last, and an object's second ray is spared once its first arrives.
  seen.clear();
  for (int ray = 0; ray < bucket_starts_.back(); ++ray) {
    if (reach_[ray] < 0 || (!seen.empty() && seen.back() == ray_targets_[ray])) continue;
    if (clears_ground(scene.terrain, scene.kernels, eye.position(), ends_[ray]))
      seen.push_back(ray_targets_[ray]);
  }
  std::ranges::sort(seen);
}

}  // namespace holmgang

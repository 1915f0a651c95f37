#include "world/rays/sight_batch.hpp"

#include <numeric>

#include "world/rays/objects_along.hpp"

namespace holmgang {

void SightBatch::gather(const ObjectIndex& objects, const RayKernels& kernels, const Eye& eye,
                        std::span<const Solid> others) {
  objects.runs_near(eye, runs_);
  kernels.gather(objects.outlines(), runs_, eye, -HUGE_VALF, HUGE_VALF, circles_);
  make_room(circles_.count + static_cast<int>(others.size()), circles_.x, circles_.z, circles_.radius,
            silhouettes_);
  for (int circle = 0; circle < circles_.count; ++circle)
    silhouettes_[circle] = &objects.silhouette(circles_.entry[circle]);

  other_solids_.clear();
  other_silhouettes_.clear();
  for (const Solid& other : others) other_solids_.emplace_back(other, on_ground(other.base));
  for (const BoundedSolid& other : other_solids_) other_silhouettes_.emplace_back(std::span(&other, 1));
  for (const Silhouette& other : other_silhouettes_) {
    const int circle = circles_.count++;
    circles_.x[circle] = other.solids->solid.base.x - eye.position().x;
    circles_.z[circle] = other.solids->solid.base.z - eye.position().z;
    circles_.radius[circle] = other.widest;
    silhouettes_[circle] = &other;
  }
  kernels.locate(circles_, eye, bearings_);
}

void SightBatch::sort_circles() {
  const int count = circles_.count;
  std::array<int, sector_count + 2> next_in_sector{};
  std::array<int, ring_count + 1> next_in_ring{};
  for (int circle = 0; circle < count; ++circle) {
    ++next_in_sector[bearings_.sector[circle] + 1];
    ++next_in_ring[bearings_.ring[circle] + 1];
  }
  std::partial_sum(next_in_sector.begin(), next_in_sector.end(), next_in_sector.begin());
  std::partial_sum(next_in_ring.begin(), next_in_ring.end(), next_in_ring.begin());
  targets_ = next_in_sector[sector_count];
  make_room(count, by_sector_, by_ring_);
  for (int circle = 0; circle < count; ++circle) {
    by_sector_[next_in_sector[bearings_.sector[circle]]++] = circle;
    by_ring_[next_in_ring[bearings_.ring[circle]]++] = {silhouettes_[circle],
                                                        {circles_.x[circle], circles_.z[circle]},
                                                        circle,
                                                        bearings_.first_sector[circle],
                                                        bearings_.last_sector[circle]};
  }
  ring_ends_ = next_in_ring;
}

void SightBatch::aim_rays(const Eye& eye) {
  make_room(Silhouette::most_points * targets_, rays_.x, rays_.y, rays_.z, rays_.per_metre, rays_.id,
            rays_.sector, arrived_);
  const float eye_height = eye.position().y;
  int count = 0;
  for (const int circle : std::span(by_sector_).first(targets_)) {
    const Silhouette& target = *silhouettes_[circle];
    // Writing a ray that the next target overwrites is cheaper than a branch.
    const auto write = [&](auto& column, auto first, auto second) {
      column[count] = first;
      column[count + 1] = second;
    };
    write(rays_.x, circles_.x[circle], circles_.x[circle]);
    write(rays_.y, target.point_heights[0] - eye_height, target.point_heights[1] - eye_height);
    write(rays_.z, circles_.z[circle], circles_.z[circle]);
    write(rays_.per_metre, bearings_.per_metre[circle], bearings_.per_metre[circle]);
    write(rays_.id, 2 * circle, 2 * circle + 1);
    write(rays_.sector, bearings_.sector[circle], bearings_.sector[circle]);
    count += target.point_count;
  }
  rays_.count = count;
}

std::span<const std::int32_t> SightBatch::cast_rays(const RayKernels& kernels, const Eye& eye) {
  constexpr std::array rings_done{4, 8, 12, ring_count};
  int occluded = 0;
  int arrived = 0;
  for (const int rings : rings_done) {
    const int next = ring_ends_[rings - 1];
    kernels.occlude(rays_, eye.position(), std::span(by_ring_).subspan(occluded, next - occluded));
    occluded = next;
    const float reach =
        rings == ring_count ? HUGE_VALF : eye.range() * static_cast<float>(rings) / ring_count;
    arrived += kernels.retire(rays_, reach, &arrived_[arrived]);
    if (rays_.count == 0) break;
  }
  return std::span(arrived_).first(arrived);
}

void SightBatch::look(const GroundRays& ground, const ObjectIndex& objects, const RayKernels& kernels,
                      const Eye& eye, std::span<const Solid> others, std::vector<int>& seen) {
  gather(objects, kernels, eye, others);
  sort_circles();
  aim_rays(eye);

  const Vec3 from = eye.position();
  const auto meets_wall = [&](int target, Vec3 to) {
    return any_object_along(objects, kernels, from, to, [&](int entry) {
      return objects.object(entry) != target && objects.block_entry(entry, from, to);
    });
  };
  // Walls and the ground come last, and an object's second ray is spared once its first arrives.
  seen.clear();
  for (const int ray : cast_rays(kernels, eye)) {
    const Silhouette& target = *silhouettes_[ray / 2];
    if (!seen.empty() && seen.back() == target.object) continue;
    const int entry = circles_.entry[ray / 2];
    const Vec3 to(objects.outlines().x[entry], target.point_heights[ray % 2], objects.outlines().z[entry]);
    if (objects.has_walls() && meets_wall(target.object, to)) continue;
    if (ground.clear(from, to)) seen.push_back(target.object);
  }
  std::ranges::sort(seen);
}

}  // namespace holmgang

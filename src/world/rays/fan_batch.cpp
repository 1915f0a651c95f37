#include "world/rays/fan_batch.hpp"

#include <bit>
#include <glm/common.hpp>

namespace holmgang {
namespace {

/// Near the border, GroundRays::entry has rounding of its own.
bool is_well_within(const Terrain& terrain, Vec3 point) {
  const Vec2 edge = glm::min(on_ground(point), terrain.size() - on_ground(point));
  return std::min(edge.x, edge.y) > terrain.cell_size / 16;
}

}  // namespace

void FanBatch::add_entrance(const Solid& solid, Meeting meeting) {
  if (meetings_.size() / most_lanes == entrances_.size()) entrances_.emplace_back();
  Entrances& some = entrances_[meetings_.size() / most_lanes];
  const std::size_t lane = meetings_.size() % most_lanes;
  some.span_x[lane] = rays_.x[meeting.ray];
  some.span_z[lane] = rays_.z[meeting.ray];
  some.base_x[lane] = solid.base.x;
  some.base_y[lane] = solid.base.y;
  some.base_z[lane] = solid.base.z;
  some.axis_x[lane] = solid.axis.x;
  some.axis_y[lane] = solid.axis.y;
  some.axis_z[lane] = solid.axis.z;
  some.length[lane] = solid.length;
  some.a[lane] = solid.a;
  some.b[lane] = solid.b;
  some.c[lane] = solid.c;
  meetings_.push_back(meeting);
}

void FanBatch::gather(const ObjectIndex& objects, const RayKernels& kernels, const Eye& eye,
                      std::span<const Vec2> directions) {
  const float height = eye.position().y;
  objects.runs_near(eye, runs_);
  kernels.gather(objects.outlines(), runs_, eye, height, height, circles_);
  kernels.keep_in_line(circles_, directions);
  for (const int entry : std::span(circles_.entry).first(circles_.count)) objects.prefetch_object(entry);
}

void FanBatch::skim(const GroundRays& ground, const RayKernels& kernels, const Eye& eye,
                    std::span<const Vec2> directions) {
  const Vec3 from = eye.position();
  rays_.from = from;
  rays_.count = static_cast<int>(directions.size());
  make_room(rays_.count, rays_.x, rays_.z, rays_.first, rays_.last, ends_);
  for (int ray = 0; ray < rays_.count; ++ray) {
    ends_[ray] = from + at_height(directions[ray] * eye.range(), 0);
    const Vec3 span = ends_[ray] - from;
    rays_.x[ray] = span.x;
    rays_.z[ray] = span.z;
  }
  kernels.skim(ground.slabs(), ground.terrain(), rays_);
}

void FanBatch::meet(const ObjectIndex& objects, int entry, int ray) {
  const Vec3 from = rays_.from;
  if (objects.has_walls())
    firsts_[ray].consider(objects.object(entry), objects.block_entry(entry, from, ends_[ray]));
  objects.any_solid(entry, from, from, [&](const Solid& solid) {
    add_entrance(solid, {ray, objects.object(entry)});
    return false;
  });
}

void FanBatch::find_objects(const ObjectIndex& objects, const RayKernels& kernels, const Eye& eye,
                            std::span<const Vec2> directions) {
  const Vec3 from = eye.position();
  make_room(circles_.count, cores_);
  kernels.slice(objects.profiles().data(), from.y, circles_, cores_.data());

  const int rays = static_cast<int>(directions.size());
  make_room(circles_.count * rays_in_a_group, candidates_);
  meetings_.clear();
  firsts_.assign(rays, {});
  for (int first = 0; first < rays; first += rays_in_a_group) {
    const std::span group = directions.subspan(first, std::min(rays_in_a_group, rays - first));
    const int count = kernels.shortlist(circles_, cores_.data(), group, eye.range(), candidates_.data());
    for (const auto [circle, met] : std::span(candidates_).first(count)) {
      for (unsigned left = met; left != 0; left &= left - 1)
        meet(objects, circles_.entry[circle], first + std::countr_zero(left));
    }
  }
  kernels.enter(from, std::span(entrances_).first((meetings_.size() + most_lanes - 1) / most_lanes));
  for (std::size_t i = 0; i < meetings_.size(); ++i) {
    if (const float share = entrances_[i / most_lanes].share[i % most_lanes]; share < HUGE_VALF)
      firsts_[meetings_[i].ray].consider(meetings_[i].object, share);
  }
}

void FanBatch::find_ground(const GroundRays& ground, const RayKernels& kernels,
                           std::span<std::optional<RayHit>> hits) {
  const Vec3 from = rays_.from;
  LevelRays& low = low_rays_;
  make_room(rays_.count, low.x, low.z, low.first, low.last, low.share, low_indices_);
  int count = 0;
  for (int ray = 0; ray < rays_.count; ++ray) {
    firsts_[ray].report(hits[ray]);
    // Writing a ray that the next overwrites is cheaper than a branch.
    low.x[count] = rays_.x[ray];
    low.z[count] = rays_.z[ray];
    low.first[count] = rays_.first[ray];
    low.last[count] = std::min(rays_.last[ray], firsts_[ray].share());
    low_indices_[count] = ray;
    count += rays_.first[ray] <= firsts_[ray].share() ? 1 : 0;
  }
  low.from = from;
  low.count = count;
  kernels.land(ground.terrain(), low);

  for (int i = 0; i < count; ++i) {
    const int ray = low_indices_[i];
    const Vec3 to = ends_[ray];
    float share = low.share[i];
    if (share == LevelRays::unsettled || !is_well_within(ground.terrain(), from) ||
        !is_well_within(ground.terrain(), to))
      share = ground.entry(from, to, firsts_[ray].share()).value_or(HUGE_VALF);
    if (share < HUGE_VALF && firsts_[ray].yields_to_ground_at(share)) hits[ray].emplace().share = share;
  }
}

void FanBatch::cast(const GroundRays& ground, const ObjectIndex& objects, const RayKernels& kernels,
                    const Eye& eye, std::span<const Vec2> directions,
                    std::vector<std::optional<RayHit>>& hits) {
  hits.resize(directions.size());
  const auto [low, high] = eye.bounds();
  ground.slabs().prefetch_within(low / ground.terrain().cell_size, high / ground.terrain().cell_size);
  gather(objects, kernels, eye, directions);
  skim(ground, kernels, eye, directions);
  find_objects(objects, kernels, eye, directions);
  find_ground(ground, kernels, hits);
}

}  // namespace holmgang

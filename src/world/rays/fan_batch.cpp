#include "world/rays/fan_batch.hpp"

namespace holmgang {
namespace {

Vec3 end_of_level_ray(const Eye& eye, Vec2 direction) {
  return eye.position() + at_height(direction * eye.range(), 0);
}

}  // namespace

void FanBatch::add_entrance(const SolidFromEye& seen, const SolidFromEye::Passage& passage,
                            SolidFromEye::Bracket bracket, Meeting meeting) {
  if (meetings_.size() / most_lanes == entrances_.size()) entrances_.emplace_back();
  Entrances& some = entrances_[meetings_.size() / most_lanes];
  const std::size_t lane = meetings_.size() % most_lanes;
  some.a[lane] = seen.solid.a;
  some.b[lane] = seen.solid.b;
  some.c[lane] = seen.solid.c;
  some.eye_along[lane] = seen.along;
  some.eye_x[lane] = seen.across.x;
  some.eye_y[lane] = seen.across.y;
  some.eye_z[lane] = seen.across.z;
  some.ray_along[lane] = passage.along;
  some.ray_x[lane] = passage.across.x;
  some.ray_y[lane] = passage.across.y;
  some.ray_z[lane] = passage.across.z;
  some.outside[lane] = bracket.outside;
  some.inside[lane] = bracket.inside;
  meetings_.push_back(meeting);
}

void FanBatch::follow(const ObjectIndex& objects, const RayKernels& kernels, const Eye& eye, int ray,
                      Vec2 direction) {
  const Vec3 from = eye.position();
  const Vec3 to = end_of_level_ray(eye, direction);
  const std::span met = std::span(met_).first(kernels.cross(circles_, direction, met_.data()));
  const auto near_side = [&](int circle) {
    return glm::dot(direction, {circles_.x[circle], circles_.z[circle]}) - circles_.radius[circle];
  };
  float reach = eye.range();
  // Nearest first. The first or second usually rules out the rest, so sorting them all would be wasted.
  for (std::span left = met; !left.empty(); left = left.subspan(1)) {
    std::iter_swap(left.begin(), std::ranges::min_element(left, {}, near_side));
    const int circle = left.front();
    if (near_side(circle) > reach) break;
    const ObjectIndex::Entry& entry = objects.entry(circles_.entry[circle]);
    firsts_[ray].consider(entry, objects.block_entry(entry, from, to));
    for (const BoundedSolid& part : objects.solids(entry)) {
      if (!part.in_band(from, to)) continue;
      const SolidFromEye seen(part.solid, from);
      const SolidFromEye::Passage passage = seen.passage(to - from);
      const std::optional<SolidFromEye::Bracket> bracket = seen.bracket(passage);
      if (!bracket) continue;
      add_entrance(seen, passage, *bracket, {ray, &entry});
      reach = std::min(reach, bracket->inside * eye.range());
    }
  }
}

void FanBatch::cast(const GroundRays& ground, const ObjectIndex& objects, const RayKernels& kernels,
                    const Eye& eye, std::span<const Vec2> directions,
                    std::vector<std::optional<RayHit>>& hits) {
  objects.runs_near(eye, runs_);
  kernels.gather(objects.outlines(), runs_, eye, eye.position().y, eye.position().y, circles_);
  make_room(circles_.count, met_);
  meetings_.clear();
  firsts_.assign(directions.size(), {});
  for (int ray = 0; ray < std::ssize(directions); ++ray) follow(objects, kernels, eye, ray, directions[ray]);

  kernels.bisect(std::span(entrances_).first((meetings_.size() + most_lanes - 1) / most_lanes));
  for (std::size_t i = 0; i < meetings_.size(); ++i)
    firsts_[meetings_[i].ray].consider(*meetings_[i].entry,
                                       entrances_[i / most_lanes].inside[i % most_lanes]);

  hits.clear();
  for (std::size_t ray = 0; ray < directions.size(); ++ray)
    hits.push_back(
        firsts_[ray].unless_ground(ground, eye.position(), end_of_level_ray(eye, directions[ray])));
}

}  // namespace holmgang

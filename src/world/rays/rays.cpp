#include "holmgang/world/rays.hpp"

#include <cstdlib>
#include <glm/common.hpp>

#include "world/rays/fan_batch.hpp"
#include "world/rays/first_object.hpp"
#include "world/rays/ground_rays.hpp"
#include "world/rays/objects_along.hpp"
#include "world/rays/sight_batch.hpp"
#include "world/rays/solid_from_eye.hpp"

namespace holmgang {
namespace {

RayKernels kernels_for(Instructions instructions) {
  return instructions == Instructions::scalar ? scalar_kernels() : vector_kernels();
}

bool blocks_segment(const ObjectIndex& objects, int entry, Vec3 from, Vec3 to) {
  if (objects.block_entry(entry, from, to)) return true;
  return objects.any_solid(entry, from, to,
                           [&](const Solid& solid) { return SolidFromEye(solid, from).blocks(to - from); });
}

}  // namespace

Instructions default_instructions() {
  const char* choice = std::getenv("HOLMGANG_SIMD");
  return choice != nullptr && std::string_view(choice) == "off" ? Instructions::scalar : Instructions::vector;
}

std::string instruction_set_name() { return kernels_for(default_instructions()).name; }

Eye::Eye(Vec3 position, float facing, float range, float field_of_view)
    : position_(position), forward_(heading(facing)), range_(range), edge_(heading(field_of_view / 2)) {}

std::pair<Vec2, Vec2> Eye::bounds() const {
  const Vec2 ahead = forward_ * edge_.x;
  const Vec2 aside = Vec2(-forward_.y, forward_.x) * edge_.y;
  Vec2 low = glm::min(Vec2(0), glm::min(ahead + aside, ahead - aside));
  Vec2 high = glm::max(Vec2(0), glm::max(ahead + aside, ahead - aside));
  for (int axis = 0; axis < 2; ++axis) {
    if (forward_[axis] >= edge_.x) high[axis] = 1;
    if (-forward_[axis] >= edge_.x) low[axis] = -1;
  }
  return {on_ground(position_) + low * range_, on_ground(position_) + high * range_};
}

std::vector<Vec3> sight_points(const Object& object) {
  std::vector<Vec3> points;
  if (object.block()) points.push_back(raised(object.position, 0.75F * object.slab.height));
  if (object.has_crown()) points.push_back(raised(object.crown_base(), 0.75F * object.crown.height));
  if (object.has_trunk()) {
    const float height = object.kind == ObjectKind::log
                             ? 0.75F * (object.trunk.radius + object.trunk.tip_radius)
                             : std::min(1.3F, object.trunk.length / 2);
    points.push_back(raised(object.position, height));
  }
  return points;
}

struct RayCaster::Scene {
  GroundRays ground;
  ObjectIndex objects;
  RayKernels kernels;

  Scene(const Map& map, Instructions instructions)
      : ground(map.terrain()), objects(map), kernels(kernels_for(instructions)) {}
};

RayCaster::RayCaster(const Map& map, Instructions instructions)
    : scene_(std::make_shared<Scene>(map, instructions)) {}

bool RayCaster::clears_ground(Vec3 from, Vec3 to) const { return scene_->ground.clear(from, to); }

bool RayCaster::clear(Vec3 from, Vec3 to) const { return first_clear(from, {&to, 1}) == 0; }

std::size_t RayCaster::first_clear(Vec3 from, std::span<const Vec3> ends) const {
  const ObjectIndex& objects = scene_->objects;
  std::optional<int> last_blocker;
  const auto is_clear = [&](Vec3 to) {
    if (last_blocker && blocks_segment(objects, *last_blocker, from, to)) return false;
    return clears_ground(from, to) && !any_object_along(objects, scene_->kernels, from, to, [&](int entry) {
             if (!blocks_segment(objects, entry, from, to)) return false;
             last_blocker = entry;
             return true;
           });
  };
  std::size_t index = 0;
  while (index < ends.size() && !is_clear(ends[index])) ++index;
  return index;
}

bool RayCaster::surely_clear(Vec3 from, Vec3 to, float share) const {
  const ObjectIndex& objects = scene_->objects;
  const auto blocks = [&](int entry) { return blocks_segment(objects, entry, from, to); };
  return !scene_->ground.entry(from, to, share) &&
         !any_object_along(objects, scene_->kernels, from, glm::mix(from, to, share), blocks);
}

std::optional<RayHit> RayCaster::cast(Vec3 from, Vec3 to) const {
  const ObjectIndex& objects = scene_->objects;
  FirstObject first;
  for_objects_along(objects, scene_->kernels, from, to, [&](int entry) {
    objects.any_solid(entry, from, to, [&](const Solid& solid) {
      first.consider(objects.object(entry), solid.entry(from, to));
      return false;
    });
    first.consider(objects.object(entry), objects.block_entry(entry, from, to));
    return first.share();
  });
  const std::optional<float> buried = scene_->ground.entry(from, to, first.share());
  if (buried && first.yields_to_ground_at(*buried)) return RayHit{*buried, std::nullopt};
  std::optional<RayHit> hit;
  first.report(hit);
  return hit;
}

void RayCaster::cast_fan(const Eye& eye, std::span<const Vec2> directions,
                         std::vector<std::optional<RayHit>>& hits) const {
  thread_local FanBatch batch;
  batch.cast(scene_->ground, scene_->objects, scene_->kernels, eye, directions, hits);
}

void RayCaster::objects_in_sight(const Eye& eye, std::span<const Solid> others,
                                 std::vector<int>& seen) const {
  thread_local SightBatch batch;
  batch.look(scene_->ground, scene_->objects, scene_->kernels, eye, others, seen);
}

}  // namespace holmgang

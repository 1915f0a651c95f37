#include "holmgang/world/rays.hpp"

#include <cstdlib>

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

bool RayCaster::clear(Vec3 from, Vec3 to) const {
  const auto blocks = [&](const ObjectIndex::Entry& entry) {
    if (scene_->objects.block_entry(entry, from, to)) return true;
    return std::ranges::any_of(scene_->objects.solids(entry), [&](const BoundedSolid& part) {
      return part.in_band(from, to) && SolidFromEye(part.solid, from).blocks(to - from);
    });
  };
  return clears_ground(from, to) && !any_object_along(scene_->objects, scene_->kernels, from, to, blocks);
}

std::optional<RayHit> RayCaster::cast(Vec3 from, Vec3 to) const {
  const ObjectIndex& objects = scene_->objects;
  FirstObject first;
  for_objects_along(objects, scene_->kernels, from, to, [&](const ObjectIndex::Entry& entry) {
    for (const BoundedSolid& part : objects.solids(entry)) {
      if (part.in_band(from, to)) first.consider(entry, part.solid.entry(from, to));
    }
    first.consider(entry, objects.block_entry(entry, from, to));
    return first.share();
  });
  return first.unless_ground(scene_->ground, from, to);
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

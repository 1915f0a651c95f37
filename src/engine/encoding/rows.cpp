#include "holmgang/encoding/rows.hpp"

#include <algorithm>
#include <cmath>

namespace holmgang {

FeatureGroup group_of_blocks(std::string name, const Type& block, int count) {
  FeatureGroup group{std::move(name), count};
  for (const Field& field : block.fields) {
    Feature& feature = group.features.emplace_back(Feature{.name = field.name, .help = field.description});
    if (!std::isfinite(field.limits.low)) continue;
    feature.low = static_cast<float>(field.limits.low);
    feature.high = static_cast<float>(field.limits.high);
  }
  return group;
}

void RowWriter::write(ConstRef block, std::size_t slot) {
  const std::vector<Feature>& features = groups_.front().features;
  for (std::size_t index = 0; index < features.size(); ++index) {
    const ConstRef member = block[block.type->fields.at(index)];
    const float value = member.type->kind == Kind::boolean
                            ? static_cast<float>(*static_cast<const bool*>(member.data))
                            : *static_cast<const float*>(member.data);
    rest_[slot * features.size() + index] = std::clamp(value, features[index].low, features[index].high);
  }
}

void Relative::fields(Fields& f) {
  f("ahead", ahead).range(-1, 1).help("Cosine of its direction from the facing");
  f("right", right).range(-1, 1).help("Sine of that direction");
}

void Place::fields(Fields& f) {
  direction.fields(f);
  f("distance", distance);
}

Place Standpoint::place_of(Vec3 point) const {
  const Vec2 offset = on_ground(point - position_);
  const float distance = glm::length(offset);
  return {relative(distance > 0 ? offset / distance : offset), share_of(distance, reach_)};
}

float Standpoint::faced_by(Vec3 point, float facing) const {
  const Vec2 offset = on_ground(position_ - point);
  return share_of(glm::dot(heading(facing), offset), glm::length(offset));
}

Pose Pose::of(Vec2 position, float facing, Vec2 map_size) {
  const Vec2 forward = heading(facing);
  return {position.x / map_size.x, position.y / map_size.y, forward.x, forward.y};
}

void Pose::fields(Fields& f) {
  f("x", x).help("As a share of the map");
  f("z", z);
  f("facing_x", facing_x).range(-1, 1);
  f("facing_z", facing_z).range(-1, 1);
}

void MatchClock::fields(Fields& f) { f("time", time).help("As a share of the time limit"); }

}  // namespace holmgang

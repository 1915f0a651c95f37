#pragma once

#include <cmath>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "holmgang/world/map.hpp"

namespace holmgang {

/// Both kinds give the same bits.
enum class Instructions : std::uint8_t { scalar, vector };

/// Vector, unless the environment has HOLMGANG_SIMD=off.
Instructions default_instructions();
/// What `default_instructions` means on this processor, such as "AVX2" or "scalar".
std::string instruction_set_name();

/// A sector of sight, measured on the ground plane.
class Eye {
 public:
  Eye(Vec3 position, float facing, float range, float field_of_view);

  Vec3 position() const { return position_; }
  Vec2 forward() const { return forward_; }
  float range() const { return range_; }
  /// The direction of an edge, relative to `forward`.
  Vec2 edge() const { return edge_; }

  bool covers(Vec3 point) const {
    const Vec2 offset = on_ground(point - position_);
    return length_squared(offset) <= range_ * range_ && beyond_edge(offset) <= 0;
  }
  /// False only if the circle is wholly outside the sector.
  bool may_touch(Vec2 centre, float radius) const {
    const Vec2 offset = centre - on_ground(position_);
    return length_squared(offset) <= (range_ + radius) * (range_ + radius) && beyond_edge(offset) <= radius;
  }
  /// The lowest and the highest corner of a rectangle around the sector.
  std::pair<Vec2, Vec2> bounds() const;

 private:
  /// The distance outside the line of the sector's nearer edge.
  float beyond_edge(Vec2 offset) const {
    return cross(edge_, {glm::dot(forward_, offset), std::abs(cross(forward_, offset))});
  }

  Vec3 position_;
  Vec2 forward_;
  float range_;
  Vec2 edge_;
};

struct RayHit {
  float share = 0;            ///< Of the way along the segment.
  std::optional<int> object;  ///< Its index in the map, or none for the ground.
};

/// Tests segments against a map's exact terrain triangles and its objects' solids. There is no ground
/// outside the map. Immutable and safe to share between threads; the map must outlive it.
class RayCaster {
 public:
  explicit RayCaster(const Map& map, Instructions instructions = default_instructions());

  /// Whether the segment stays above the ground. Objects are ignored.
  bool clears_ground(Vec3 from, Vec3 to) const;
  /// Whether the segment meets neither ground nor object.
  bool clear(Vec3 from, Vec3 to) const;
  /// The index of the first of `ends` to which the segment is `clear`, or their number if there is none. It
  /// is quick where one object hides them all.
  std::size_t first_clear(Vec3 from, std::span<const Vec3> ends) const;
  /// True only if `cast` would meet nothing within that share of the way. It is cheaper, but may be false for
  /// a segment that is close to meeting something.
  bool surely_clear(Vec3 from, Vec3 to, float share) const;
  /// The first thing that the segment meets.
  std::optional<RayHit> cast(Vec3 from, Vec3 to) const;
  /// Replaces `hits` with what `cast` gives for level rays from the eye to its range, several times faster.
  /// The directions have length 1 and lie in its sector.
  void cast_fan(const Eye& eye, std::span<const Vec2> directions,
                std::vector<std::optional<RayHit>>& hits) const;

  /// Replaces `seen` with the indices, in order, of the objects that stand in the eye's sector and have a
  /// clear ray to one of their `sight_points`. `others` are further solids in the way, such as players.
  void objects_in_sight(const Eye& eye, std::span<const Solid> others, std::vector<int>& seen) const;

 private:
  struct Scene;
  std::shared_ptr<const Scene> scene_;
};

/// The points at which an object is looked for: one in each of its trunk, crown and slab.
std::vector<Vec3> sight_points(const Object& object);

}  // namespace holmgang

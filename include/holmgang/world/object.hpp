#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "holmgang/core/fields.hpp"
#include "holmgang/world/solid.hpp"
#include "holmgang/world/terrain.hpp"

namespace holmgang {

enum class ObjectKind : std::uint8_t { tree, bush, log, wall };
constexpr auto names_of(ObjectKind /*unused*/) { return std::array{"tree", "bush", "log", "wall"}; }

/// Tapers linearly.
struct Trunk {
  float length = 0;
  float radius = 0;
  float tip_radius = 0;

  void fields(Fields& f);
};

/// Its outline is a cubic Bezier curve from the bottom of the axis to the top, with two level handles.
struct Crown {
  float height = 0;
  float lower_handle = 0;
  float upper_handle = 0;

  /// The outline at `t` from 0 to 1, as (radius, height).
  Vec2 outline(float t) const;
  void fields(Fields& f);
};

struct Slab {
  float length = 0;
  float height = 0;
  float thickness = 0;

  void fields(Fields& f);
};

struct Box {
  Vec3 low{}, high{};
};

/// The ground within `radius` of a segment.
struct Footprint {
  Vec2 from{}, to{};
  float radius = 0;

  bool covers(Vec2 point, float margin = 0) const;
};

/// A tree is a trunk under a crown, a bush is a crown alone, a log is a trunk on its side, and a wall is a
/// slab.
struct Object {
  ObjectKind kind = ObjectKind::tree;
  Vec3 position{};  ///< Where it meets the ground; for a log or wall, under its middle.
  float bearing = 0;
  float pitch = 0;  ///< How steeply a log rises along its bearing.
  Trunk trunk;
  Crown crown;
  Slab slab;
  Colour colour = 0;  ///< Of the crown, a log's bark or a wall.

  bool has_trunk() const { return kind == ObjectKind::tree || kind == ObjectKind::log; }
  bool has_crown() const { return kind == ObjectKind::tree || kind == ObjectKind::bush; }
  Solid trunk_solid() const;
  Vec3 crown_base() const;

  // What blocks sight and shots. A wall has a block, and all else has solids.
  std::vector<Solid> solids() const;
  std::optional<Block> block() const;

  /// What blocks walking: all but a tree's crown.
  Footprint footprint() const;
  Box bounds() const;

  void fields(Fields& f);
};

}  // namespace holmgang

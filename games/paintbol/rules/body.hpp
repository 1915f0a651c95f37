#pragma once

#include <optional>

#include "rules/state.hpp"

namespace holmgang::paintbol {

/// A player as rays meet it: a cylinder up to the neck, and a ball for the head.
struct Body {
  static constexpr float radius = 0.3F;
  static constexpr float head_radius = 0.15F;

  Solid trunk, head;

  explicit Body(const Avatar& player)
      : trunk(Solid::upright_cylinder(player.position, height_of(BodyPart::head, player.stance) - head_radius,
                                      radius)),
        head(Solid::sphere(player.eyes(), head_radius)) {}
};

struct BodyHit {
  Seat seat = 0;
  float share = 0;  ///< Of the way along the segment.
  bool head = false;
};

/// The first body on the segment, other than that of `source`.
std::optional<BodyHit> first_body(const State& state, Seat source, Vec3 from, Vec3 to);

/// Whether any body other than those of `source` and `target` is on the segment.
bool body_between(const State& state, Seat source, Seat target, Vec3 from, Vec3 to);

}  // namespace holmgang::paintbol

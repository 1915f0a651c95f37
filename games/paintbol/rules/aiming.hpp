#pragma once

#include "rules/body.hpp"
#include "rules/game.hpp"

namespace holmgang::paintbol {

/// Carries out `look`, `aim` and `stop_aiming`.
void take_aim_orders(const Tick& tick);

/// After movement: each aiming player turns with its target and steadies, or loses it.
void track_targets(const Tick& tick);

/// The standard deviation, in degrees, of a shot fired now, sideways and up alike.
float deviation(const Rules& rules, const Avatar& shooter, const Avatar& target, int aim_ticks);

struct Impact {
  Vec3 point{};
  std::optional<BodyHit> body;
};

/// Where a shot from the shooter's eyes through `towards` ends.
Impact trace_shot(const State& state, const Setup& setup, Seat shooter, Vec3 towards);

HitChance hit_chance(const State& state, const Setup& setup, Seat shooter, Seat target, BodyPart part);

}  // namespace holmgang::paintbol

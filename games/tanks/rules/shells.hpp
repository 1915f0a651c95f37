#pragma once

#include "rules/game.hpp"

namespace holmgang::tanks {

/// The driver aims left and right; up and down, the gun lays itself.
struct GunLay {
  float pitch = 0;
  std::optional<Seat>
      sighted;  ///< The foe in range that is nearest to straight ahead, if one is about there.
};
GunLay lay_gun(const State& state, const Setup& setup, Seat seat);

struct Contact {
  Seat victim = 0;
  Vec3 position{};
};
/// The first foe of `seat` that a shot meets along a segment. It passes through allies.
std::optional<Contact> first_foe_along(const Tick& tick, Seat seat, Vec3 from, Vec3 to);

/// Does nothing unless the gun is loaded.
void fire_shell(const Tick& tick, Seat seat);
void fly_shells(const Tick& tick);

}  // namespace holmgang::tanks

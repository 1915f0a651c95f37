#include <algorithm>

#include "rules/objectives.hpp"

namespace holmgang::paintbol {
namespace {

/// Small enough to be summed and multiplied by ten.
bool has_fair_counts(const Tally& tally) {
  const auto [least, most] =
      std::minmax({tally.shots_fired, tally.shot_hits, tally.melee_hits, tally.grenade_hits,
                   tally.stealth_hits, tally.headshots, tally.multi_kills, tally.friendly_fire});
  return least >= 0 && most <= 100'000'000;
}

/// A shot needs a direction.
bool stand_apart(const Avatar& one, const Avatar& other) {
  return ground_distance(one.position, other.position) > 0.01F;
}

}  // namespace

bool PaintBol::can_resume(const State& state, const Setup& setup) {
  if (state.seats() != setup.layout.seats()) return false;
  const auto is_seat = [&](Seat seat) { return seat >= 0 && seat < state.seats(); };
  for (Seat seat = 0; seat < state.seats(); ++seat) {
    const Avatar& player = state.players[seat];
    const auto shares_its_spot = [&](const Avatar& other) {
      return &other != &player && other.playing() && !stand_apart(player, other);
    };
    if (static_cast<int>(player.team) != setup.layout.team_of_seat[seat] ||
        (player.lives == 0) != (player.status == Status::out) ||
        std::ssize(player.last_saw) != state.seats() || !has_fair_counts(player.tally) ||
        !setup.world->terrain.contains(on_ground(player.position)) ||
        (player.playing() && std::ranges::any_of(state.players, shares_its_spot)))
      return false;
    if (player.aim &&
        !(is_seat(player.aim->target) && stand_apart(player, state.players[player.aim->target])))
      return false;
  }
  return objectives_fit(state, setup) && std::ranges::all_of(state.grenades, is_seat, &Grenade::thrower) &&
         std::ranges::all_of(state.sounds, is_seat, &Sound::seat);
}

}  // namespace holmgang::paintbol

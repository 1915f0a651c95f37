#include "rules/sight.hpp"

// What viewers and people are shown.
namespace holmgang::paintbol {
namespace {

PlayerFrame outwardly(const Avatar& player, Seat seat) {
  return {seat, player.position, player.facing, player.status, player.stance, player.activity()};
}

PlayerFrame inwardly(const State& state, Seat seat) {
  const Avatar& player = state.players[seat];
  PlayerFrame frame = outwardly(player, seat);
  frame.lives = player.lives;
  frame.grenades = player.grenades;
  if (player.aim) frame.aim_target = player.aim->target;
  if (player.journey) {
    frame.destination = player.journey->destination;
    frame.path = player.journey->waypoints;
  }
  frame.hears = player.noises;
  const int last_turn = state.tick - state.tick % ticks_per_turn;
  for (Seat other = 0; other < state.seats() && player.playing(); ++other) {
    if (player.last_saw[other] == last_turn) frame.sees.push_back(other);
  }
  return frame;
}

}  // namespace

Frame PaintBol::frame(const State& state, const Setup& setup, std::optional<Seat> seat) {
  Frame frame;
  if (seat) {
    for (Seat other = 0; other < state.seats(); ++other) {
      if (other == *seat) frame.players.push_back(inwardly(state, other));
      if (sees(state, setup, *seat, other)) frame.players.push_back(outwardly(state.players[other], other));
    }
    grenades_in_sight(state, setup, *seat, frame.grenades);
    return frame;
  }
  frame.players.reserve(state.players.size());
  for (Seat other = 0; other < state.seats(); ++other) {
    frame.players.push_back(inwardly(state, other));
    frame.players.back().score = score(state, setup, other);
    for (int i = 0; i < std::ssize(state.grenades); ++i) {
      if (sees_grenade_at(state, setup, other, state.grenades[i].position))
        frame.players.back().sees_grenades.push_back(i);
    }
  }
  for (const Grenade& grenade : state.grenades)
    frame.grenades.push_back({grenade.position, grenade.fuse_ticks.has_value()});
  frame.noises = state.sounds;
  return frame;
}

bool PaintBol::senses(const State& state, const Setup& setup, Seat seat, const Event& event) {
  const auto sees_or_is = [&](Seat other) { return other == seat || sees(state, setup, seat, other); };
  if (const auto* shot = std::get_if<ShotEvent>(&event)) return sees_or_is(shot->seat);
  if (const auto* melee = std::get_if<MeleeEvent>(&event)) return sees_or_is(melee->seat);
  // A player knows no lives but its own, and neither who hit it nor who heard it.
  if (const auto* status = std::get_if<StatusEvent>(&event)) return status->seat == seat;
  if (const auto* burst = std::get_if<BurstEvent>(&event))
    return sees_grenade_at(state, setup, seat, burst->position);
  return false;
}

}  // namespace holmgang::paintbol

#include <algorithm>

#include "games/paintbol/rules/aiming.hpp"
#include "games/paintbol/rules/lives.hpp"
#include "games/paintbol/rules/sight.hpp"

namespace holmgang::paintbol {
namespace {

/// All that the viewer's eyes tell it. A hidden player may be put anywhere that leaves this the same.
std::uint64_t sight_signature(const State& state, const Setup& setup, Seat viewer) {
  struct Sight {
    std::vector<Seat> players;
    std::vector<HitChance> lines_of_fire;
    std::vector<SeenGrenade> grenades;
    std::vector<int> objects;

    void fields(Fields& f) {
      f("players", players);
      f("lines_of_fire", lines_of_fire);
      f("grenades", grenades);
      f("objects", objects);
    }
  } sight;
  if (!state.players[viewer].playing()) return 0;
  const Eye eye = eye_of(state.players[viewer], setup.rules);
  for (Seat other = 0; other < state.seats(); ++other) {
    if (!in_sight(state, setup, eye, viewer, other)) continue;
    sight.players.push_back(other);
    for (const BodyPart part : {BodyPart::head, BodyPart::chest, BodyPart::legs}) {
      sight.lines_of_fire.push_back(hit_chance(state, setup, viewer, other, part));
    }
  }
  grenades_in_sight(state, setup, viewer, sight.grenades);
  PaintBol::objects_in_sight(state, setup, viewer, sight.objects);
  return hash_of(ref_to(sight));
}

void move_out_of_sight(State& state, const Setup& setup, Seat viewer, Seat hidden, std::uint64_t signature) {
  Avatar& player = state.players[hidden];
  const Avatar before = player;
  for (int attempt = 0; attempt < 4; ++attempt) {
    appear(state, *setup.world, hidden);
    if (sight_signature(state, setup, viewer) != signature) continue;
    player.journey.reset();
    player.aim.reset();
    return;
  }
  player = before;
}

}  // namespace

void PaintBol::resample_hidden(State& state, const Setup& setup, Seat seat, Random& random) {
  state.random = Random(random.bits());
  const std::uint64_t signature = sight_signature(state, setup, seat);
  for (Seat other = 0; other < state.seats(); ++other) {
    Avatar& player = state.players[other];
    player.tally.hit_points = random.below(20);
    if (other == seat || player.status == Status::out) continue;
    player.lives = 1 + random.below(setup.rules.lives);
    player.grenades = random.below(setup.rules.grenades + 1);
    player.cooldown_ticks = random.below(to_ticks(setup.rules.cooldown) + 1);
    player.noises.clear();
    player.messages.clear();
    if (player.playing() && !sees(state, setup, seat, other))
      move_out_of_sight(state, setup, seat, other, signature);
  }
  for (Grenade& grenade : state.grenades) {
    if (grenade.fuse_ticks) grenade.fuse_ticks = 1 + random.below(to_ticks(setup.rules.grenade_fuse));
  }
  if (state.at_turn()) {
    for (Avatar& player : state.players)
      std::ranges::replace(player.last_saw, state.tick, state.tick - ticks_per_turn);
    record_sightings(state, setup);
  }
}

}  // namespace holmgang::paintbol

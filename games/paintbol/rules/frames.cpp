#include "rules/objectives.hpp"
#include "rules/sight.hpp"

// What viewers and people are shown.
namespace holmgang::paintbol {
namespace {

PlayerFrame outwardly(const Avatar& player, Seat seat, Team viewer) {
  PlayerFrame frame{seat, player.position, player.facing, player.status, player.stance, player.activity()};
  frame.captain = player.captain && player.team == viewer;
  frame.carries_flag = player.carries_flag;
  frame.shielded = player.shielded;
  return frame;
}

PlayerFrame inwardly(const State& state, Seat seat) {
  const Avatar& player = state.players[seat];
  PlayerFrame frame = outwardly(player, seat, player.team);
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

std::vector<int> indices_where(const auto& items, const auto& holds) {
  std::vector<int> indices;
  for (int index = 0; index < std::ssize(items); ++index) {
    if (holds(items[index])) indices.push_back(index);
  }
  return indices;
}

}  // namespace

Frame PaintBol::frame(const State& state, const Setup& setup, std::optional<Seat> seat) {
  Frame frame;
  if (seat) {
    const Team team = state.players[*seat].team;
    for (Seat other = 0; other < state.seats(); ++other) {
      if (other == *seat) frame.players.push_back(inwardly(state, other));
      if (sees(state, setup, *seat, other))
        frame.players.push_back(outwardly(state.players[other], other, team));
    }
    grenades_in_sight(state, setup, *seat, frame.grenades);
    sense_objectives(state, setup, *seat, frame.sites, frame.flags);
    frame.targets.resize(state.targets.size());
    if (!state.targets.empty()) frame.targets[static_cast<int>(team)] = targets_told(state, *seat);
    return frame;
  }
  for (const Grenade& grenade : state.grenades)
    frame.grenades.push_back({grenade.position, grenade.fuse_ticks.has_value()});
  frame.noises = state.sounds;
  frame.sites = state.sites;
  frame.flags = lying_flags(state);
  frame.targets = state.targets;
  frame.players.reserve(state.players.size());
  for (Seat other = 0; other < state.seats(); ++other) {
    PlayerFrame& player = frame.players.emplace_back(inwardly(state, other));
    player.score = score(state, setup, other);
    player.sees_grenades = indices_where(frame.grenades, [&](const SeenGrenade& grenade) {
      return sees_grenade_at(state, setup, other, grenade.position);
    });
    player.sees_sites = indices_where(
        frame.sites, [&](const SiteState& site) { return senses_site(state, setup, other, site.site); });
    player.sees_flags = indices_where(
        frame.flags, [&](const SeenFlag& flag) { return sees_flag(state, setup, other, flag); });
  }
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
  if (const auto* site = std::get_if<SiteEvent>(&event)) return senses_site(state, setup, seat, site->site);
  if (const auto* flag = std::get_if<FlagEvent>(&event)) return flag->seat && sees_or_is(*flag->seat);
  if (const auto* captain = std::get_if<CaptainEvent>(&event)) return captain->seat == seat;
  if (const auto* denial = std::get_if<DenialEvent>(&event)) return denial->seat == seat;
  if (const auto* targets = std::get_if<TargetsEvent>(&event))
    return state.players[seat].captain && state.players[seat].team == targets->team;
  return false;
}

}  // namespace holmgang::paintbol

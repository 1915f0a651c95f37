#include <algorithm>

#include "api/items.hpp"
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

/// Bots index their lists by a message's speaker and sites, which the rules have checked.
bool could_be_said(const Message& message, const State& state) {
  const Seat speaker = message.speaker.value_or(0);
  const auto is_on_the_map = [&](const Item& item) { return site_named_by(item) < std::ssize(state.sites); };
  return speaker >= 0 && speaker < state.seats() && std::ranges::all_of(message.items, is_on_the_map);
}

bool sites_fit(const State& state, const Setup& setup) {
  const std::size_t sites = setup.world->places.sites.size();
  const auto only_in = [&](Mode mode, std::size_t count) { return setup.rules.mode == mode ? count : 0; };
  if (state.sites.size() != sites || state.vacancies.size() != (setup.rules.has_objectives() ? 2U : 0U) ||
      state.keepers.size() != only_in(Mode::zones, sites) || state.flags.size() != only_in(Mode::flag, 2) ||
      state.targets.size() != only_in(Mode::orders, 2))
    return false;
  for (int id = 0; id < std::ssize(state.sites); ++id) {
    if (state.sites[id].site != id) return false;
  }
  const auto are_sites = [](const std::vector<int>& ids) {
    return std::ssize(ids) == targets_per_team &&
           std::ranges::all_of(ids, [](int id) { return id >= 0 && id < order_sites; });
  };
  const auto is_on_the_map = [&](const Flag& flag) {
    return setup.world->terrain.contains(on_ground(flag.position));
  };
  return std::ranges::all_of(state.targets, are_sites) && std::ranges::all_of(state.flags, is_on_the_map);
}

/// A team has at most one captain and one carrier, and only in a mode that has them.
bool roles_fit(const State& state, const Rules& rules) {
  return std::ranges::all_of(both_teams, [&](Team team) {
    const auto count = [&](bool Avatar::* role) {
      return std::ranges::count_if(state.players,
                                   [&](const Avatar& player) { return player.team == team && player.*role; });
    };
    return count(&Avatar::captain) <= (rules.has_objectives() ? 1 : 0) &&
           count(&Avatar::carries_flag) <= (rules.mode == Mode::flag ? 1 : 0) &&
           (rules.has_objectives() || count(&Avatar::shielded) == 0) &&
           std::ranges::count(state.have_denied, team) <= 1;
  });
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
    if (!std::ranges::all_of(player.messages,
                             [&](const Message& heard) { return could_be_said(heard, state); }))
      return false;
  }
  return sites_fit(state, setup) && roles_fit(state, setup.rules) &&
         std::ranges::all_of(state.keepers, is_seat) &&
         std::ranges::all_of(state.grenades, is_seat, &Grenade::thrower) &&
         std::ranges::all_of(state.sounds, is_seat, &Sound::seat);
}

}  // namespace holmgang::paintbol

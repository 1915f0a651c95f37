#include "encoding/prospects.hpp"

#include <algorithm>

namespace holmgang::paintbol::encoded {
namespace {

/// The seconds for which a zone is expected to keep its owner.
constexpr double tenure = 30;
/// A zone that is this many seconds away counts half as much as one that the player stands in.
constexpr double halfway = 15;
/// The seconds that a player is expected to lose who is not bound for its target.
constexpr double time_astray = 20;

/// One who is out counts as at its base.
Vec3 place_of(const Avatar& player, const Setup& setup) {
  return player.playing() ? player.position
                          : setup.world->places.bases[static_cast<int>(player.team)].position;
}

double seconds_to_run(Vec3 from, int site, const Setup& setup) {
  const Site& target = setup.world->places.sites[site];
  return std::max(0.F, ground_distance(from, target.position) - target.radius / 2) / setup.rules.run_speed;
}

/// Its own next capture, and its team's hold on the rich zones. What others do to the other zones is left
/// out, since it would drown the signal of the player's own choices.
double in_zones(const State& state, const Setup& setup, const Avatar& player) {
  const int round_ticks = to_ticks(setup.rules.round_time);
  const double rich_seconds = std::min<double>(tenure, to_seconds(round_ticks - state.tick % round_ticks));
  double next_capture = 0, of_rich = 0;
  for (const SiteState& zone : state.sites) {
    const bool is_ours = zone.owner == player.team;
    const double taken = zone.taker == player.team ? zone.progress : 0;
    const double approach =
        0.6 * halfway / (halfway + seconds_to_run(place_of(player, setup), zone.site, setup));
    const double held = is_ours ? 1 - zone.progress : taken;
    of_rich += (zone.worth - 1) * rich_seconds * (held + (1 - held) * approach);
    const bool is_inside = player.playing() && setup.world->places.sites[zone.site].contains(player.position);
    if (!is_ours) next_capture = std::max(next_capture, approach + (is_inside ? (1 - approach) * taken : 0));
  }
  return tenure * next_capture + of_rich;
}

/// A point is lost for each second that it needs to reach a target.
double in_orders(const State& state, const Setup& setup, const Avatar& player) {
  if (player.captain && setup.rules.captain_stays()) return 0;
  const Vec3 here = place_of(player, setup);
  const Vec3 goal = player.journey ? at_height(player.journey->destination, 0) : here;
  double least = HUGE_VAL;
  bool is_bound = false;
  for (const int site : state.targets[static_cast<int>(player.team)]) {
    least = std::min(least, seconds_to_run(here, site, setup));
    is_bound = is_bound || (setup.world->places.sites[site].contains(goal) && !state.sites[site].denied);
  }
  return -least - (is_bound ? 0 : time_astray);
}

}  // namespace

std::vector<double> prospects(const State& state, const Setup& setup) {
  std::vector<double> points(state.players.size());
  if (state.ending) return points;
  for (Seat seat = 0; seat < state.seats(); ++seat) {
    const Avatar& player = state.players[seat];
    if (setup.rules.mode == Mode::zones) points[seat] = in_zones(state, setup, player);
    if (setup.rules.mode == Mode::orders) points[seat] = in_orders(state, setup, player);
    points[seat] /= setup.rules.size_of(player.team);
  }
  return points;
}

}  // namespace holmgang::paintbol::encoded

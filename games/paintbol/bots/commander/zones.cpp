#include <algorithm>

#include "bots/commander/commander.hpp"

// Each goes where it gains most for its time. Talk tells it which zones are rich or have fallen, and who sees
// to them.
namespace holmgang::paintbol::commander {
namespace {

/// Alone in a rich zone, it waits this long for help. Then it stays away, unless it learns of an ally near.
constexpr float patience_for_help = 25, time_away = 20, reach_of_help = 100;

/// In points a second. Of a zone that nobody has seen this round, it is the mean of what is left.
float likely_worth(const Turn& turn, const KnownSite& zone) {
  const Rules& rules = turn.me.rules();
  const float round_start = turn.now - turn.into_round();
  if (zone.time >= round_start) return static_cast<float>(zone.worth);
  int unseen = 0, rich = rules.rich_zones;
  for (const KnownSite& other : turn.memory.sites) {
    unseen += other.time < round_start ? 1 : 0;
    rich -= other.time >= round_start && other.worth > 1 ? 1 : 0;
  }
  return 1 + static_cast<float>(std::clamp(rich, 0, unseen) * (rules.rich_worth - 1)) /
                 static_cast<float>(unseen);
}

/// As a share of its worth: taking a zone from the enemy counts twice. Old news may be untrue.
float gain_from(const Turn& turn, const KnownSite& zone) {
  const float age = turn.now - std::max(zone.time, 0.F);
  if (zone.owner == turn.me.team()) return 2 * age / (age + 45);
  return zone.owner ? 2 - age / (age + 60) : 1.5F;
}

float share_left_by_allies(const Turn& turn, const Site& site) {
  const KnownSite& known = turn.memory.sites[site.id];
  const bool is_rich = known.worth > 1 && turn.now - known.time <= turn.into_round();
  const float own_way = turn.distance(site.position);
  int others = 0;
  for (const Contact& ally : turn.team(turn.me.team())) {
    const float way = ground_distance(ally.player.position, site.position), age = turn.now - ally.time;
    const bool is_bound_there = ally.site == site.id && turn.now - ally.bound_since < 2 * report_pause;
    const bool comes_first = way - turn.me.rules().run_speed * age < own_way;
    const bool is_there = age < 3 && way < std::min(own_way, 3 * site.radius);
    others += is_there || (is_bound_there && (comes_first || (is_rich && others == 0))) ? 1 : 0;
  }
  if (others == 0) return 1;
  // An ally who is seen at a rich zone needs help. One who has only said that it goes there may be far off.
  if (is_rich && others == 1 && known.owner != turn.me.team()) return turn.talks() ? 0.85F : 2.5F;
  if (is_rich && others == 2 && known.owner != turn.me.team()) return 1;
  if (is_rich && others == 1 && !turn.talks()) return 1;
  return is_rich ? 0.02F : 0.1F;
}

float appeal_of(Turn& turn, const Site& site, const Site& home) {
  constexpr float territory = 73, seconds_at_a_zone = 3, persistence = 1.5F;
  const KnownSite& known = turn.memory.sites[site.id];
  if (turn.now - known.left < time_away && !turn.ally_near(site.position, reach_of_help)) return 0;
  const float way = time_to_site(turn, site.id);
  const float riches_left =
      std::clamp((turn.me.rules().round_time - turn.into_round() - way - 5) / 50, 0.F, 1.F);
  const float gain = (1 + (likely_worth(turn, known) - 1) * riches_left) * gain_from(turn, known);
  // Without teamwork, a whim of its own keeps it from going where all the others go.
  const float share = turn.parameters.teamwork
                          ? share_left_by_allies(turn, site) * territory /
                                (territory + ground_distance(home.position, site.position))
                          : 1 + 0.2F * static_cast<float>((site.id * 7 + turn.me.id() * 3) % 5);
  return gain * share * (turn.memory.site == site.id ? persistence : 1) / (way + seconds_at_a_zone);
}

bool is_defended(const Turn& turn, const Site& site) {
  const auto was_there = [&](const Contact& enemy) {
    return turn.now - enemy.time < 10 && site.contains(enemy.player.position);
  };
  const auto is_being_taken = [&](const SiteState& seen) {
    return seen.site == site.id && seen.taker == turn.foe();
  };
  return std::ranges::any_of(turn.team(turn.foe()), was_there) ||
         std::ranges::any_of(turn.me.seen_sites(), is_being_taken);
}

}  // namespace

Duty plan_zones(Turn& turn) {
  Player& me = turn.me;
  Memory& memory = turn.memory;
  int zone = memory.site.value_or(0);
  const bool is_inside = memory.site && me.sites()[zone].contains(turn.here);
  if (!is_inside) turn.life.waiting_since = turn.now;
  const bool has_waited = turn.now - turn.life.waiting_since >= patience_for_help;
  const bool is_taking =
      is_inside && memory.sites[zone].owner != me.team() && (memory.sites[zone].worth == 1 || !has_waited);
  const bool is_due = (static_cast<int>(turn.now / seconds_per_turn) + turn.rank()) % 2 == 0;
  if (!memory.site || (is_due && !is_taking)) {
    if (has_waited) memory.sites[zone].left = turn.now;
    // The team has shared the zones out beforehand, and each keeps near its own.
    const Site& home = nth_site_from_base(me, turn.rank());
    float most = -1;
    for (const Site& site : me.sites()) {
      if (const float appeal = appeal_of(turn, site, home); appeal > most) {
        most = appeal;
        zone = site.id;
      }
    }
    if (std::exchange(memory.site, zone) != zone) memory.last_report = long_ago;
  }
  report_to_team(turn, true);
  return hold(turn, memory.sites[zone].owner == me.team() ? "patrol" : "capture", zone,
              is_defended(turn, me.sites()[zone]), false);
}

}  // namespace holmgang::paintbol::commander

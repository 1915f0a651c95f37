#include <algorithm>
#include <cmath>

#include "bots/commander/commander.hpp"

// Each goes where it gains most for its time. Talk tells it which zones have fallen, and which are seen to.
namespace holmgang::paintbol::commander {
namespace {

/// In points a second. Of a zone that nobody has seen this round, it is the mean of what is left.
float likely_worth(const Turn& turn, const KnownSite& zone) {
  const Rules& rules = turn.me.rules();
  const float round_start = turn.now - std::fmod(turn.now, rules.round_time);
  if (zone.time >= round_start) return static_cast<float>(zone.worth);
  int unseen = 0, rich = rules.rich_zones;
  for (const KnownSite& other : turn.memory.sites) {
    unseen += other.time < round_start ? 1 : 0;
    rich -= other.time >= round_start && other.worth > 1 ? 1 : 0;
  }
  return 1 + static_cast<float>(std::clamp(rich, 0, unseen) * (rules.rich_worth - 1)) /
                 static_cast<float>(unseen);
}

bool is_rich(const Turn& turn, const KnownSite& zone) {
  return zone.worth > 1 && likely_worth(turn, zone) == static_cast<float>(zone.worth);
}

/// As a share of its worth: taking a zone from the enemy counts twice.
float gain_from(const Turn& turn, const KnownSite& zone) {
  const float age = turn.now - std::max(zone.time, 0.F);
  if (zone.owner == turn.me.team())
    return std::max(2 * age / (age + turn.k().tau_lost), is_rich(turn, zone) ? turn.k().guard : 0);
  return zone.owner ? 2 - age / (age + turn.k().tau_won) : 1.5F;
}

/// A silent team shares the zones out beforehand, by their order of distance from its base.
float share_of_territory(const Turn& turn, int zone) {
  const float reach = turn.talks() ? turn.k().territory : turn.k().silent_territory;
  if (!turn.parameters.teamwork || reach <= 0) return 1;
  const std::vector<Site>& sites = turn.me.sites();
  const Vec3 base = turn.me.bases()[static_cast<int>(turn.me.team())].position;
  const auto home = std::ranges::find_if(sites, [&](const Site& site) {
    const auto is_nearer = [&](const Site& other) {
      return ground_distance(base, other.position) < ground_distance(base, site.position);
    };
    return std::ranges::count_if(sites, is_nearer) ==
           (turn.talks() || turn.k().pairs == 0 ? turn.rank() : (turn.rank() < 3 ? 2 : turn.rank() + 1)) % std::ssize(sites);
  });
  return home == sites.end() ? 1 : reach / (reach + ground_distance(home->position, sites[zone].position));
}

float share_left_by_allies(const Turn& turn, int zone) {
  if (!turn.parameters.teamwork) return 1;
  const Site& site = turn.me.sites()[zone];
  const bool takes_two = is_rich(turn, turn.memory.sites[zone]) || (!turn.talks() && turn.k().pairs > 0);
  int others = 0;
  for (const Contact& ally : turn.team(turn.me.team())) {
    const bool is_seen_nearer =
        turn.now - ally.time < 3 && ground_distance(ally.player.position, site.position) <
                                        std::min(turn.distance(site.position), 3 * site.radius);
    // Of two who are bound there, the one with the lower seat keeps it.
    const bool has_claimed = ally.site == zone && turn.now - ally.bound_since < 2 * turn.k().report &&
                             turn.k().claims > 0 &&
                             (turn.k().position == 0 || (takes_two && others + 1 < turn.me.rules().rich_takers) ||
                              ground_distance(ally.player.position, site.position) -
                                      turn.me.rules().run_speed * (turn.now - ally.time) <
                                  turn.distance(site.position));
    others += is_seen_nearer || has_claimed ? 1 : 0;
  }
  if (others == 0) return 1;
  if (takes_two && turn.memory.sites[zone].owner != turn.me.team())
    return others < turn.me.rules().rich_takers ? (turn.talks() ? turn.k().join : turn.k().silent_join) : others == turn.me.rules().rich_takers ? turn.k().rich_shared : turn.k().shared;
  return takes_two && !turn.talks() && others == 1 ? 1 : turn.k().shared;
}

float worth_of(Turn& turn, int zone) {
  const Site& site = turn.me.sites()[zone];
  const KnownSite& known = turn.memory.sites[zone];
  const float left = turn.me.rules().round_time - std::fmod(turn.now, turn.me.rules().round_time);
  const float gain =
      (1 +
       (likely_worth(turn, known) - 1) * std::clamp((left - time_to_site(turn, zone) - 5) / 40, 0.F, 1.F)) *
      gain_from(turn, known) *
      (is_rich(turn, known) && turn.k().rich_territory == 0 ? 1 : share_of_territory(turn, zone)) *
      share_left_by_allies(turn, zone);
  const float luck =
      turn.parameters.teamwork ? 1 : 1 + 0.2F * static_cast<float>((zone * 7 + turn.me.id() * 3) % 5);
  // Nobody has come to help, so it leaves the zone for a while.
  if (site.contains(turn.here) && turn.now - turn.life.waiting_since >= turn.k().zone_patience)
    turn.memory.sites[zone].shunned_until = turn.now + turn.k().zone_shun;
  if (known.shunned_until > turn.now && !(turn.k().rejoin > 0 && turn.ally_near(site.position, 40))) return 0;
  return luck * gain * (turn.memory.site == zone ? turn.k().sticky : 1) /
         (time_to_site(turn, zone) + turn.k().zone_cost);
}

}  // namespace

Duty plan_zones(Turn& turn) {
  Player& me = turn.me;
  Memory& memory = turn.memory;
  const bool is_taking =
      memory.site && me.sites()[*memory.site].contains(turn.here) &&
      memory.sites[*memory.site].owner != me.team() &&
      (memory.sites[*memory.site].worth == 1 || turn.now - turn.life.waiting_since < turn.k().zone_patience);
  if (!memory.site || !me.sites()[*memory.site].contains(turn.here)) turn.life.waiting_since = turn.now;
  const bool is_due = (static_cast<int>(turn.now / seconds_per_turn) + turn.rank()) % 2 == 0;
  if (!memory.site || (is_due && !is_taking)) {
    const int best =
        std::ranges::max(me.sites(), {}, [&](const Site& site) { return worth_of(turn, site.id); }).id;
    if (std::exchange(memory.site, best) != best) memory.last_report = long_ago;
  }
  const auto is_news = [&](const SiteState& seen) {
    return seen.worth > 1 && turn.now - memory.last_report > 1 && seen.owner != me.team() &&
           memory.site == seen.site;
  };
  if (std::ranges::any_of(me.seen_sites(), is_news) && turn.k().urgent > 0) memory.last_report = long_ago;
  report_to_team(turn, turn.k().position > 0);
  const int zone = memory.site.value_or(0);
  const bool is_defended = std::ranges::any_of(turn.team(turn.foe()),
                                               [&](const Contact& enemy) {
                                                 return turn.now - enemy.time < 10 &&
                                                        me.sites()[zone].contains(enemy.player.position);
                                               }) ||
                           std::ranges::any_of(me.seen_sites(), [&](const SiteState& seen) {
                             return seen.site == zone && seen.taker == turn.foe();
                           });
  return hold(turn, memory.sites[zone].owner == me.team() ? "patrol" : "capture", zone, is_defended, false);
}

}  // namespace holmgang::paintbol::commander

#include <algorithm>

#include "bots/commander/commander.hpp"

// Those with orders hold their sites. Whoever has none raids the enemy's.
namespace holmgang::paintbol::commander {
namespace {

Duty occupy(Turn& turn, const char* name, int site) {
  const KnownSite& known = turn.memory.sites[site];
  return hold(turn, name, site, known.owner == turn.foe() && turn.now - known.time < 3);
}

/// One of the team's that still scores. Others than the captain know them from its orders.
std::optional<int> other_target(const Turn& turn) {
  for (const int site : turn.me.targets()) {
    if (!turn.is_denied(site)) return site;
  }
  for (const Contact& ally : turn.team(turn.me.team())) {
    if (ally.site && !turn.is_denied(*ally.site)) return ally.site;
  }
  return std::nullopt;
}

Duty raid(Turn& turn) {
  Round& round = turn.memory.round;
  const auto appeal = [&](const Site& site) {
    if (turn.is_denied(site.id)) return 0.F;
    return chance_of_enemy_target(round, site.id) * (round.raid == site.id ? 1.2F : 1) /
           (turn.time_to(site.position) + 15);
  };
  const int site = std::ranges::max_element(turn.me.sites(), {}, appeal)->id;
  round.raid = site;
  return occupy(turn, "raid", site);
}

/// Having lost its captain, it makes for an ally's banner, or tours the sites that it has not seen for
/// longest.
Duty search_for_team(Turn& turn) {
  for (const Site& site : turn.me.sites()) {
    if (turn.distance(site.position) < 2 * site.radius) turn.memory.sites[site.id].left = turn.now;
  }
  const auto appeal = [&](const Site& site) {
    const KnownSite& known = turn.memory.sites[site.id];
    if (turn.is_denied(site.id)) return 0.F;
    const bool is_ours =
        known.owner == turn.me.team() && turn.now - known.time < std::min(turn.into_round() - 3, 10.F);
    return (is_ours ? 1000 : std::min(turn.now - known.left, turn.into_round())) /
           (turn.time_to(site.position) + 5);
  };
  return occupy(turn, "search", std::ranges::max_element(turn.me.sites(), {}, appeal)->id);
}

/// A silent team sees where its captain goes, and holds the site in which that stops. Leaving two behind to
/// hold both targets gains it nothing, since the rest lose each other.
Duty follow_captain(Turn& turn) {
  Player& me = turn.me;
  Memory& memory = turn.memory;
  if (me.captain() && !std::exchange(memory.round.ordered, true))
    memory.site = std::ranges::min(me.targets(), {},
                                   [&](int site) { return turn.distance(me.sites()[site].position); });
  if (me.captain() && memory.site && turn.is_denied(*memory.site))
    memory.site = other_target(turn).value_or(*memory.site);
  const std::span<Contact> allies = turn.team(me.team());
  const Contact& captain = *std::ranges::max_element(
      allies, {}, [](const Contact& ally) { return ally.player.captain ? ally.time : long_ago; });
  const float age = captain.player.captain ? turn.now - captain.time : -long_ago;
  if (age < 1 && !me.captain()) {
    const auto site = std::ranges::find_if(
        me.sites(), [&](const Site& one) { return one.contains(captain.player.position); });
    memory.round.ordered = site != me.sites().end() && captain.still_for > 0 && turn.into_round() > 2;
    if (memory.round.ordered) memory.site = site->id;
  }
  if (!me.captain() && memory.site && turn.is_denied(*memory.site)) memory.round.ordered = false;
  if (memory.round.ordered && memory.site) return occupy(turn, "hold", *memory.site);
  const float lead =
      captain.player.action == Activity::run ? me.rules().run_speed * (std::min(age, 4.F) + 1) : 0;
  const Vec3 place = ahead(captain.player.position, captain.player.facing, lead);
  if (age < 1 || (age < 12 && turn.distance(place) > 2))
    return {.name = "follow", .place = place, .presses = true};
  return search_for_team(turn);
}

/// Nothing is lost by waiting while the enemy is on its way, and by then it may know more.
void consider_denial(Turn& turn) {
  const Round& round = turn.memory.round;
  const auto chance = [&](const Site& site) {
    return std::ranges::count(turn.me.targets(), site.id) > 0 ? 0 : chance_of_enemy_target(round, site.id);
  };
  const Site& likeliest = *std::ranges::max_element(turn.me.sites(), {}, chance);
  const float deadline = round.overheard.empty() ? 25 : 35;
  const float time = turn.into_round() * 100 / turn.me.rules().round_time;  // In percent.
  if (!turn.enemies.empty() || time < 15 || (chance(likeliest) < 0.6F && time < deadline) ||
      !turn.me.can(Deny{}))
    return;
  turn.me.deny(likeliest.id);
  turn.memory.sites[likeliest.id].denied = true;
  turn.memory.sites[likeliest.id].time = turn.now;
}

/// Grenades come back with each round, so it spends them on the likeliest of the enemy's sites in reach.
std::optional<int> site_to_shell(const Turn& turn) {
  const Player& me = turn.me;
  const float share = turn.into_round() / me.rules().round_time;
  if (me.grenades() == 0 || share < 0.2F) return std::nullopt;
  std::optional<int> best;
  float most = 0.5F * std::min(1.F, 2.5F * (1 - share));
  for (const Site& site : me.sites()) {
    const auto is_bound_there = [&](const Contact& ally) { return ally.site == site.id; };
    if (turn.distance(site.position) > throwing_range(me.rules()) || site.contains(turn.here) ||
        turn.memory.site == site.id || std::ranges::any_of(turn.team(me.team()), is_bound_there))
      continue;
    if (const float chance = chance_of_enemy_target(turn.memory.round, site.id); chance > most) {
      most = chance;
      best = site.id;
    }
  }
  return best;
}

/// The holders of a denied site join those of the other, or raid if the round would end first.
Duty duty_under_orders(Turn& turn) {
  const Memory& memory = turn.memory;
  // Last round's order stands for the moment that a new one takes to come.
  const bool has_order = memory.round.ordered || turn.into_round() <= 3;
  if (!memory.site || !has_order) return raid(turn);
  if (!turn.is_denied(*memory.site)) return occupy(turn, "hold", *memory.site);
  const std::optional<int> other = other_target(turn);
  const float time_left = turn.me.rules().round_time - turn.into_round();
  if (other && turn.time_to(turn.me.sites()[*other].position) < time_left)
    return occupy(turn, "hold", *other);
  return turn.me.captain() ? occupy(turn, "hold", *memory.site) : raid(turn);
}

}  // namespace

Duty plan_orders(Turn& turn) {
  start_round(turn);
  keep_chain_of_command(turn);
  if (tries_to_take_command(turn)) return {.name = "take command", .place = turn.here, .presses = true};
  if (turn.me.can_deny()) consider_denial(turn);
  // A silent player still obeys a captain who speaks.
  Duty duty = turn.talks() || (turn.memory.captain && !turn.me.captain()) ? duty_under_orders(turn)
                                                                          : follow_captain(turn);
  if (!duty.shells) duty.shells = site_to_shell(turn);
  return duty;
}

}  // namespace holmgang::paintbol::commander

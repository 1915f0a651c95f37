#include <algorithm>
#include <cmath>

#include "bots/commander/commander.hpp"

// The captain sends two players to each of its sites. Whoever is left raids the enemy's.
namespace holmgang::paintbol::commander {
namespace {

float seconds_into_round(const Turn& turn) {
  return turn.now - static_cast<float>(turn.memory.round.number) * turn.me.rules().round_time;
}
Vec3 base_of(const Turn& turn) { return turn.me.bases()[static_cast<int>(turn.me.team())].position; }

bool is_denied(const Turn& turn, int site) {
  const KnownSite& known = turn.memory.sites[site];
  return known.denied && turn.now - known.time <= seconds_into_round(turn);
}

Duty raid(Turn& turn) {
  Round& round = turn.memory.round;
  const auto worth = [&](const Site& site) {
    return (is_denied(turn, site.id) ? 0 : chance_of_enemy_target(round, site.id)) *
           (round.raid == site.id ? 1.2F : 1) / (turn.time_to(site.position) + turn.k().raid_cost);
  };
  const int site = std::ranges::max(turn.me.sites(), {}, worth).id;
  round.raid = site;
  return hold(turn, "raid", site,
              turn.memory.sites[site].owner == turn.foe() && turn.now - turn.memory.sites[site].time < 3);
}

Duty hold_target(Turn& turn, int site) {
  const KnownSite& known = turn.memory.sites[site];
  if (is_denied(turn, site) && turn.k().leave > 0 && !turn.me.captain() && turn.talks()) return raid(turn);
  return hold(turn, "hold", site, known.owner == turn.foe() && turn.now - known.time < 3);
}

/// Nobody says where it is, since the enemy would hear. So it is reckoned from the last order.
Vec3 reckoned_position(const Turn& turn, Seat seat) {
  const Contact& ally = turn.memory.players[seat];
  if (seat == turn.me.id()) return turn.here;
  const Vec3 last = ally.time > long_ago ? ally.player.position : base_of(turn);
  if (!ally.site || *ally.site >= order_sites) return last;
  const Vec3 goal = turn.me.sites()[*ally.site].position;
  const float covered = 0.8F * turn.me.rules().run_speed * (turn.now - std::max(ally.time, ally.bound_since));
  return ahead(last, bearing(last, goal), std::min(covered, ground_distance(last, goal)));
}

/// The nearest free player takes each post in turn. One whom the rest can spare gets no order.
std::vector<Item> orders_for(const Turn& turn, const std::vector<int>& sites, bool without_first_seat) {
  const Player& me = turn.me;
  const Seat commander = me.captain() ? me.id() : turn.memory.captain.value_or(turn.first_ally());
  std::vector<Seat> free;
  for (int rank = without_first_seat ? 1 : 0; rank < me.rules().team_size; ++rank)
    free.push_back(turn.first_ally() + rank);
  std::vector<int> posts;
  for (const int site : sites) {
    if (free.size() >= posts.size() + holders_needed) posts.insert(posts.end(), holders_needed, site);
  }
  std::vector<Item> orders;
  while (!posts.empty()) {
    std::pair best{free.begin(), posts.begin()};
    const auto cost = [&](const auto& choice) {
      return ground_distance(reckoned_position(turn, *choice.first), me.sites()[*choice.second].position) -
             (turn.memory.round.ordered && turn.memory.players[*choice.first].site == *choice.second
                  ? turn.k().loyal
                  : 0) -
             (*choice.first == commander ? 1000.F : 0.F);
    };
    for (auto seat = free.begin(); seat != free.end(); ++seat) {
      for (auto post = posts.begin(); post != posts.end(); ++post) {
        if (cost(std::pair(seat, post)) < cost(best)) best = {seat, post};
      }
    }
    orders.emplace_back(Order{me.team(), *best.second, *best.first});
    free.erase(best.first);
    posts.erase(best.second);
  }
  return orders;
}

/// Orders that name nobody, as a person may give, are for all but the captain. Others stand until they are
/// changed.
void take_orders(Turn& turn, const std::vector<Item>& items, bool is_whole_plan) {
  Memory& memory = turn.memory;
  std::vector<std::optional<int>> plan;
  for (const Contact& ally : turn.team(turn.me.team()))
    plan.push_back(is_whole_plan || !memory.round.ordered ? std::nullopt : ally.site);
  bool has_any = false;
  for (const Item& item : items) {
    const auto* order = std::get_if<Order>(&item);
    if (order == nullptr || order->team != turn.me.team()) continue;
    has_any = true;
    for (int rank = 0; rank < std::ssize(plan); ++rank) {
      if (order->seat.value_or(turn.first_ally() + rank) == turn.first_ally() + rank)
        plan[rank] = order->site;
    }
  }
  if (!has_any) return;
  memory.round.ordered = true;
  for (int rank = 0; rank < std::ssize(plan); ++rank) {
    Contact& ally = memory.players[turn.first_ally() + rank];
    if (ally.site == plan[rank]) continue;
    if (turn.now - ally.time > 1) ally.player.position = reckoned_position(turn, turn.first_ally() + rank);
    ally.time = std::max(ally.time, long_ago + 1);
    ally.site = plan[rank];
    ally.bound_since = turn.now;
  }
  memory.site = plan[turn.rank()];
}

/// A player who has reappeared calls with no words. Returns whether anyone did.
bool hear_the_team(Turn& turn) {
  bool is_asked = false;
  for (const Message& message : turn.me.messages()) {
    if (message.items.empty() && (message.speaker || !turn.me.rules().voices)) {
      is_asked = true;
      if (!message.speaker) continue;
      Contact& ally = turn.memory.players[*message.speaker];
      ally.player.position = base_of(turn);
      ally.time = ally.bound_since = turn.now - 4;
    }
    const bool commands =
        turn.me.rules().voices ? message.from_captain : team_of_speaker(turn.me, message) == turn.me.team();
    if (message.from_captain) {
      turn.memory.captain = message.speaker;
      turn.memory.vacant_since = long_ago;
    } else if (message.speaker && message.speaker == turn.memory.captain) {
      turn.memory.captain.reset();
      turn.memory.vacant_since = turn.now;
    }
    const auto is_named = [](const Item& item) {
      return std::holds_alternative<Order>(item) && std::get<Order>(item).seat;
    };
    if (commands && seconds_into_round(turn) >= seconds_per_turn)
      take_orders(turn, message.items, std::ranges::count_if(message.items, is_named) > 1);
  }
  return is_asked;
}

/// In the same turn and the same form as the captain, so that only the team, which knows the voices, can
/// tell.
void give_false_orders(Turn& turn) {
  Player& me = turn.me;
  std::vector<int>& decoy = turn.memory.round.decoy;
  const int others = me.rules().team_size - 1;
  const bool is_liar = (turn.rank() + turn.memory.round.number) % others < static_cast<int>(turn.k().liars);
  if (!turn.parameters.lie || !me.rules().voices || !is_liar) return;
  while (std::ssize(decoy) < targets_per_team) {
    if (const int site = me.random().below(order_sites); std::ranges::count(decoy, site) == 0)
      decoy.push_back(site);
  }
  turn.say(me.rules().talk_range, orders_for(turn, decoy, false));
}

/// No orders have come, so the captain must be out. Ranks try in turn, since each try is loud.
bool takes_command(Turn& turn, bool has_orders) {
  const float silence = std::min(seconds_into_round(turn), turn.now - turn.life.start);
  const int turns = static_cast<int>(silence / seconds_per_turn) - 2;
  // One who holds a site scores double at once, so the others let it try first.
  const bool holds = turn.memory.site && turn.me.sites()[*turn.memory.site].contains(turn.here);
  if (!holds && turn.now - turn.memory.vacant_since < 4) return false;
  if (!turn.parameters.succession || has_orders || turn.me.captain() || turn.memory.captain == turn.me.id() ||
      turns < 0 || turns % 5 != turn.rank() % 5 || !turn.enemies.empty())
    return false;
  return turn.me.can(Stop{}) && turn.me.stop() && turn.me.take_command();
}

/// It holds a site with the captain, and has looked all round since it last saw it.
bool misses_captain(const Turn& turn) {
  if (!turn.memory.site) return false;
  const Site& site = turn.me.sites()[*turn.memory.site];
  return std::ranges::any_of(turn.team(turn.me.team()), [&](const Contact& ally) {
    const float unseen = turn.now - ally.time;
    return ally.player.captain && ally.site == site.id &&
           turn.distance(ally.player.position) < 3 * site.radius && unseen > 2 && unseen < 10;
  });
}

/// A silent team sees where its captain goes.
Duty follow_captain(Turn& turn) {
  Player& me = turn.me;
  Memory& memory = turn.memory;
  if (me.captain()) {
    std::vector<int> targets = me.targets();
    if (!memory.round.ordered)
      memory.site =
          std::ranges::min(targets, {}, [&](int site) { return turn.distance(me.sites()[site].position); });
    if (!std::exchange(memory.round.ordered, true)) turn.life.pushing = false;
    const Site& site = me.sites()[memory.site.value_or(targets.front())];
    if (!site.contains(turn.here) || me.moving()) turn.life.waiting_since = turn.now;
    if (turn.k().split > 0 && !turn.life.pushing && turn.now - turn.life.waiting_since > turn.k().split &&
        seconds_into_round(turn) < 0.6F * me.rules().round_time) {
      turn.life.pushing = true;
      memory.site = targets.front() == site.id ? targets.back() : targets.front();
    }
    return hold_target(turn, memory.site.value_or(site.id));
  }
  if (turn.rank() > static_cast<int>(turn.k().escorts)) return raid(turn);
  const std::span<Contact> allies = turn.team(me.team());
  const Contact& captain = *std::ranges::max_element(
      allies, {}, [](const Contact& ally) { return ally.player.captain ? ally.time : long_ago; });
  const float age = captain.player.captain ? turn.now - captain.time : -long_ago;
  const auto site = std::ranges::find_if(
      me.sites(), [&](const Site& one) { return one.contains(captain.player.position); });
  const bool stays = turn.k().split > 0 && turn.rank() <= 2 && memory.round.ordered;
  if (age < 1 && !stays) {
    memory.round.ordered = site != me.sites().end() && captain.still_for > 0 && seconds_into_round(turn) > 2;
    if (memory.round.ordered) memory.site = site->id;
  }
  if (memory.round.ordered && memory.site) return hold_target(turn, *memory.site);
  if (age < 12) {
    const float lead =
        captain.player.action == Activity::run ? me.rules().run_speed * (std::min(age, 4.F) + 1) : 0;
    const Vec3 place = ahead(captain.player.position, captain.player.facing, lead);
    if (age < 1 || turn.distance(place) > 2) return {.name = "follow", .place = place, .presses = true};
  }
  // It tours the sites that it has not seen for longest.
  const auto worth = [&](const Site& one) {
    const KnownSite& known = memory.sites[one.id];
    if (turn.distance(one.position) < 20) memory.sites[one.id].shunned_until = turn.now;
    const bool is_ours =
        known.owner == me.team() && turn.now - known.time < std::min(seconds_into_round(turn) - 3, 10.F);
    return (is_ours ? 1000 : std::min(turn.now - known.shunned_until, seconds_into_round(turn))) /
           (turn.time_to(one.position) + 5);
  };
  const int next = std::ranges::max(me.sites(), {}, worth).id;
  return hold(turn, "search", next, memory.sites[next].owner == turn.foe());
}

/// Nothing is lost by waiting while the enemy is on its way, and by then it may know more.
void consider_denial(Turn& turn) {
  const auto chance = [&](const Site& site) {
    return std::ranges::count(turn.me.targets(), site.id) > 0
               ? 0
               : chance_of_enemy_target(turn.memory.round, site.id);
  };
  const Site& likeliest = *std::ranges::max_element(turn.me.sites(), {}, chance);
  const float time = seconds_into_round(turn);
  if (turn.enemies.empty() && time >= turn.k().deny_at &&
      (chance(likeliest) >= turn.k().deny_p || time >= turn.k().deny_late)) {
    turn.me.deny(likeliest.id);
    turn.memory.sites[likeliest.id].denied = true;
    turn.memory.sites[likeliest.id].time = turn.now;
  }
}

Duty duty_in_orders(Turn& turn) {
  Player& me = turn.me;
  Memory& memory = turn.memory;
  start_round(turn);
  const bool is_asked = hear_the_team(turn);
  if (!turn.talks()) {
    eavesdrop(turn);
    const bool has_captain = std::ranges::any_of(turn.team(me.team()), [&](const Contact& ally) {
      return ally.player.captain && turn.now - ally.time < 6;
    });
    if (takes_command(turn, has_captain || memory.round.ordered))
      return {.name = "take command", .place = turn.here, .presses = true};
    return follow_captain(turn);
  }

  const bool is_back = turn.now == turn.life.start && turn.now > 0;
  const bool is_time = is_asked || seconds_into_round(turn) < seconds_per_turn;
  const bool keeps_out = turn.k().spare_captain > 0;
  if (!me.captain()) memory.round.commands = false;
  if (me.captain() && (is_time || !memory.round.commands)) {
    memory.captain = me.id();
    memory.round.commands = true;
    const std::vector<Item> orders = orders_for(turn, me.targets(), keeps_out);
    turn.say(is_asked
                 ? std::max(voice_for_team(turn), turn.distance(base_of(turn)) + me.rules().base_radius + 5)
             : turn.now == 0 ? 2 * me.rules().base_radius
                             : voice_for_team(turn),
             orders);
    take_orders(turn, orders, true);
  } else if (is_time && !me.captain()) {
    give_false_orders(turn);
  }
  eavesdrop(turn);
  if (!me.captain() &&
      (is_back || (!memory.round.ordered && std::fmod(seconds_into_round(turn), 5.F) == 1))) {
    turn.words.clear();
    turn.say(me.rules().talk_range, {});
  }
  if (takes_command(turn,
                    memory.round.ordered && !misses_captain(turn) && turn.now - memory.vacant_since > 8))
    return {.name = "take command", .place = turn.here, .presses = true};
  if (turn.k().idle_captain > 0 && turn.rank() == 0) return {"command", turn.here};
  const bool is_orphan = !memory.round.ordered && seconds_into_round(turn) > 3 && turn.k().orphans_raid > 0;
  return memory.site && !is_orphan ? hold_target(turn, *memory.site) : raid(turn);
}

}  // namespace

Duty plan_orders(Turn& turn) {
  Duty duty = duty_in_orders(turn);
  if (turn.me.can_deny()) consider_denial(turn);
  // Grenades come back with each round, so it spends them on the likeliest of the enemy's sites in reach.
  if (duty.shells || turn.me.grenades() == 0 || seconds_into_round(turn) < turn.k().shell_after) return duty;
  float most =
      turn.k().shell_p * std::min(1.F, 2.5F * (1 - seconds_into_round(turn) / turn.me.rules().round_time));
  for (const Site& site : turn.me.sites()) {
    const auto is_bound_there = [&](const Contact& ally) { return ally.site == site.id; };
    if (turn.distance(site.position) > turn.k().shell_at || site.contains(turn.here) ||
        turn.memory.site == site.id || std::ranges::any_of(turn.team(turn.me.team()), is_bound_there))
      continue;
    if (const float chance = chance_of_enemy_target(turn.memory.round, site.id);
        chance > std::exchange(most, std::max(most, chance)))
      duty.shells = site.id;
  }
  return duty;
}

}  // namespace holmgang::paintbol::commander

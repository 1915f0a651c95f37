#include <algorithm>

#include "bots/commander/commander.hpp"

// The chain of command in `orders`. The captain gives its whole plan as each round starts, and again whenever
// a player calls with no words.
namespace holmgang::paintbol::commander {
namespace {

/// Nobody says where it is, since the enemy would hear. So it is reckoned from the last order.
Vec3 reckoned_position(const Turn& turn, Seat seat) {
  const Contact& ally = turn.memory.players[seat];
  if (seat == turn.me.id()) return turn.here;
  const Vec3 last = ally.time > long_ago ? ally.player.position : turn.base();
  if (!ally.site || *ally.site >= order_sites) return last;
  const Vec3 goal = turn.me.sites()[*ally.site].position;
  const float covered = 0.8F * turn.me.rules().run_speed * (turn.now - std::max(ally.time, ally.bound_since));
  return ahead(last, bearing(last, goal), std::min(covered, ground_distance(last, goal)));
}

/// Whom a small team's plan is made for: the captain, or if that stays behind, the next seat.
Seat first_holder(const Turn& turn) {
  return turn.first_ally() + (turn.rank() + (turn.me.rules().captain_stays() ? 1 : 0)) % turn.team_size();
}

/// In metres. The captain scores double, so it gets a post if it can move. Others keep theirs if they can.
float cost_of_sending(const Turn& turn, Seat seat, int site) {
  const bool is_captain = seat == turn.memory.captain.value_or(turn.first_ally());
  const bool is_there = turn.memory.round.ordered && turn.memory.players[seat].site == site;
  if (is_captain && turn.me.rules().captain_stays()) return HUGE_VALF;
  return ground_distance(reckoned_position(turn, seat), turn.me.sites()[site].position) -
         (is_there ? 30.F : 0.F) - (is_captain ? 1000.F : 0.F);
}

bool can_hold_both(const Turn& turn) {
  return turn.team_size() - (turn.me.rules().captain_stays() ? 1 : 0) >= targets_per_team * holders_needed;
}

/// A team that is too small for both sites holds the nearest that still scores.
std::vector<int> posts_at(const Turn& turn, const std::vector<int>& sites) {
  std::vector<int> posts;
  if (can_hold_both(turn)) {
    for (const int site : sites) posts.insert(posts.end(), holders_needed, site);
    return posts;
  }
  const Vec3 from = reckoned_position(turn, first_holder(turn));
  const auto drawback = [&](int site) {
    return std::pair(turn.is_denied(site), ground_distance(from, turn.me.sites()[site].position));
  };
  posts.assign(holders_needed, std::ranges::min(sites, {}, drawback));
  return posts;
}

/// The cheapest free player takes each post in turn. One whom the rest can spare gets no order.
std::vector<Item> orders_for(const Turn& turn, const std::vector<int>& sites) {
  std::vector<Seat> free(turn.team_size());
  for (int rank = 0; rank < std::ssize(free); ++rank) free[rank] = turn.first_ally() + rank;
  std::vector<int> posts = posts_at(turn, sites);
  std::vector<Item> orders;
  while (!posts.empty()) {
    std::pair best{free.begin(), posts.begin()};
    for (auto seat = free.begin(); seat != free.end(); ++seat) {
      for (auto post = posts.begin(); post != posts.end(); ++post) {
        if (cost_of_sending(turn, *seat, *post) < cost_of_sending(turn, *best.first, *best.second))
          best = {seat, post};
      }
    }
    orders.emplace_back(Order{turn.me.team(), *best.second, *best.first});
    free.erase(best.first);
    posts.erase(best.second);
  }
  return orders;
}

/// Orders to several named seats are the whole plan. Any other order changes only those that it is for.
void take_orders(Turn& turn, const std::vector<Item>& items) {
  Memory& memory = turn.memory;
  std::vector<Order> orders;
  for (const Item& item : items) {
    if (const auto* order = std::get_if<Order>(&item); order != nullptr && order->team == turn.me.team())
      orders.push_back(*order);
  }
  if (orders.empty()) return;
  const bool replaces = !memory.round.ordered || std::ranges::count_if(orders, [](const Order& order) {
                                                   return order.seat.has_value();
                                                 }) > 1;
  memory.round.ordered = true;
  for (Seat seat = turn.first_ally(); seat < turn.first_ally() + turn.team_size(); ++seat) {
    Contact& ally = memory.players[seat];
    std::optional<int> site = replaces ? std::nullopt : ally.site;
    for (const Order& order : orders) site = order.seat.value_or(seat) == seat ? order.site : site;
    if (ally.site == site) continue;
    if (turn.now - ally.time > 1) ally.player.position = reckoned_position(turn, seat);
    ally.time = std::max(ally.time, long_ago + 1);
    ally.site = site;
    ally.bound_since = turn.now;
  }
  memory.site = memory.players[turn.me.id()].site;
}

void note_voice(Turn& turn, Seat speaker, const Message& message) {
  Memory& memory = turn.memory;
  if (message.items.empty()) {
    // Most who call have just reappeared.
    Contact& ally = memory.players[speaker];
    ally.player.position = turn.base();
    ally.time = ally.bound_since = turn.now - 4;
  }
  if (message.from_captain) {
    memory.captain = speaker;
    memory.vacant_since = long_ago;
  } else if (memory.captain == speaker) {
    memory.captain.reset();
    memory.vacant_since = turn.now;
  }
}

/// Returns whether anyone has called for orders.
bool hear_the_team(Turn& turn) {
  const bool voices = turn.me.rules().voices;
  bool is_called = false;
  for (const Message& message : turn.me.messages()) {
    is_called = is_called || (message.items.empty() && (message.speaker || !voices));
    if (message.speaker) note_voice(turn, *message.speaker, message);
    const bool commands = voices ? message.from_captain : team_of_speaker(turn.me, message) == turn.me.team();
    // What is heard as a round starts was said in the one before.
    if (commands && turn.into_round() >= seconds_per_turn) take_orders(turn, message.items);
  }
  return is_called;
}

/// No louder than it must be: at the start, all are still in the base.
void give_orders(Turn& turn, bool is_called) {
  const Player& me = turn.me;
  turn.memory.captain = me.id();
  turn.memory.round.commands = true;
  float voice = turn.now == 0 ? 2 * me.rules().base_radius : voice_for_team(turn);
  if (is_called) voice = std::max(voice, turn.distance(turn.base()) + me.rules().base_radius + 5);
  const std::vector<Item> orders = orders_for(turn, me.targets());
  turn.say(voice, orders);
  take_orders(turn, orders);
}

/// In the same turn and the same form as the captain, so that only the team, which knows the voices, can
/// tell. Half the team lies, each about sites of its own. The first orders need no cover, since they do not
/// leave the base.
void give_false_orders(Turn& turn) {
  Player& me = turn.me;
  std::vector<int>& decoy = turn.memory.round.decoy;
  const bool is_liar = (turn.rank() + turn.memory.round.number) % 2 == 0;
  if (!turn.parameters.lie || !is_liar || !me.rules().voices || turn.now == 0) return;
  while (std::ssize(decoy) < targets_per_team) {
    if (const int site = me.random().below(order_sites); std::ranges::count(decoy, site) == 0)
      decoy.push_back(site);
  }
  turn.say(me.rules().talk_range, orders_for(turn, decoy));
}

/// No orders have come, the captain has called as one who has reappeared, or it has vanished from their site.
bool command_seems_vacant(const Turn& turn) {
  const Memory& memory = turn.memory;
  const auto last_seen = [&](const auto& holds) {
    return std::ranges::any_of(turn.team(turn.me.team()), [&](const Contact& ally) {
      return ally.player.captain && holds(ally, turn.now - ally.time);
    });
  };
  if (last_seen([&](const Contact& /*captain*/, float age) { return age < (turn.talks() ? 2.F : 6.F); }))
    return false;
  if (!memory.round.ordered || !turn.talks()) return !memory.round.ordered;
  return turn.now - memory.vacant_since <= 8 || last_seen([&](const Contact& captain, float age) {
           return memory.site && captain.site == memory.site && age < 10 &&
                  turn.distance(captain.player.position) < 3 * turn.me.rules().site_radius;
         });
}

}  // namespace

void keep_chain_of_command(Turn& turn) {
  const Player& me = turn.me;
  Round& round = turn.memory.round;
  const bool is_called = hear_the_team(turn);
  const bool is_time = is_called || turn.into_round() < seconds_per_turn;
  // A small team has not been told of its other target.
  const std::optional<int> site =
      me.rules().captain_stays() ? turn.memory.players[first_holder(turn)].site : turn.memory.site;
  const bool must_move = !can_hold_both(turn) && me.captain() && site && turn.is_denied(*site) &&
                         posts_at(turn, me.targets()).front() != site;
  round.commands = round.commands && me.captain() && !must_move;
  if (turn.talks() && me.captain() && (is_time || !round.commands)) give_orders(turn, is_called);
  if (turn.talks() && !me.captain() && is_time) give_false_orders(turn);
  eavesdrop(turn);
  const bool is_back = turn.now == turn.life.start && turn.now > 0;
  if (!me.captain() && (is_back || (!round.ordered && std::fmod(turn.into_round(), 5.F) == 1))) {
    turn.words.clear();
    turn.say(me.rules().talk_range, {});
  }
}

bool tries_to_take_command(Turn& turn) {
  Player& me = turn.me;
  const Memory& memory = turn.memory;
  if (!turn.parameters.succession || me.captain() || memory.captain == me.id() || !turn.enemies.empty())
    return false;
  // Ranks try in turn, since each try is loud. One who holds a site scores double at once, and so goes first.
  const int turns =
      static_cast<int>(std::min(turn.into_round(), turn.now - turn.life.start) / seconds_per_turn) - 2;
  const bool holds = memory.site && me.sites()[*memory.site].contains(turn.here);
  if (turns < 0 || turns % 5 != turn.rank() % 5 || (!holds && turn.now - memory.vacant_since < 4))
    return false;
  return command_seems_vacant(turn) && me.stop() && me.take_command();
}

}  // namespace holmgang::paintbol::commander

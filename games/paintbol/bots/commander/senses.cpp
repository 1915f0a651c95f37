#include <algorithm>
#include <cmath>

#include "bots/commander/commander.hpp"

// From sight, noise and talk to what it remembers.
namespace holmgang::paintbol::commander {
namespace {

/// A grenade in the air this near is taken to be meant for it.
constexpr float incoming_reach = 14;

void note(Turn& turn, const SeenPlayer& player, float time) {
  const int rank = player.id - turn.me.rules().first_seat_of(player.team);
  if (player.id == turn.me.id() || rank < 0 || rank >= turn.me.rules().size_of(player.team)) return;
  Contact& contact = turn.memory.players[player.id];
  if (time < contact.time) return;
  const bool stayed = ground_distance(contact.player.position, player.position) < 1;
  contact.still_for = stayed ? contact.still_for + time - contact.time : 0;
  if (player.stance == Stance::crouched && player.action != Activity::crouch)
    contact.still_for = std::max(contact.still_for, 1.F);
  contact.player = player;
  contact.player.position = kept_on_map(turn.me, player.position);
  contact.time = time;
}

void note(Turn& turn, const SiteState& state, float time) {
  KnownSite& site = turn.memory.sites[state.site];
  if (time - state.age < site.time) return;
  // A zone that the enemy is taking needs help as much as one that it has.
  site.owner = state.taker == turn.foe() ? state.taker : state.owner;
  site.denied = state.denied;
  site.worth = state.worth;
  site.time = time - state.age;
  if (turn.me.rules().mode == Mode::flag && state.owner && state.site < 2 &&
      turn.memory.flags[state.site].time < site.time)
    turn.memory.flags[state.site] = {};
}

void note(Turn& turn, const SeenFlag& flag, float time) {
  const auto team = static_cast<int>(flag.team);
  if (turn.me.rules().mode != Mode::flag ||
      ground_distance(flag.position, turn.me.sites()[team].position) < 0.1F)
    return;
  turn.memory.flags[team] = {kept_on_map(turn.me, flag.position), time};
  for (Contact& contact : turn.team(other_than(flag.team))) contact.player.carries_flag = false;
}

/// The mode orders has its own ways with these.
void note_order(Turn& turn, const Order& order, const Message& message) {
  const Player& me = turn.me;
  if (order.team != me.team() || me.rules().mode == Mode::orders) return;
  if (message.from_captain && order.seat.value_or(me.id()) == me.id()) {
    turn.memory.site = order.site;
    turn.memory.ordered_until = turn.now + order_lifetime;
  } else if (order.seat && *order.seat != me.id() && *order.seat < std::ssize(turn.memory.players)) {
    turn.memory.players[*order.seat].site = order.site;
    turn.memory.players[*order.seat].bound_since = turn.now;
  }
}

const SeenPlayer* claimed_speaker(const Player& me, const Message& message) {
  const auto* first = message.items.empty() ? nullptr : std::get_if<SeenPlayer>(&message.items.front());
  if (first == nullptr || first->action != Activity::communicate) return nullptr;
  if (!message.direction) return first;
  const Vec3 heard = ahead(me.position(), *message.direction, me.distance_to(first->position));
  return ground_distance(heard, first->position) < 1 ? first : nullptr;
}

/// Of an enemy's words it believes only where the speaker stands, since the voice bears that out.
void listen(Turn& turn) {
  const float then = turn.now - seconds_per_turn;
  for (const Message& message : turn.me.messages()) {
    if (team_of_speaker(turn.me, message) != turn.me.team()) {
      const SeenPlayer* speaker = claimed_speaker(turn.me, message);
      if (speaker != nullptr && speaker->team == turn.foe()) note(turn, *speaker, then);
      continue;
    }
    for (const Item& item : message.items) {
      if (const auto* player = std::get_if<SeenPlayer>(&item)) note(turn, *player, then);
      if (const auto* site = std::get_if<SiteState>(&item)) note(turn, *site, then);
      if (const auto* flag = std::get_if<SeenFlag>(&item)) note(turn, *flag, then);
      if (const auto* order = std::get_if<Order>(&item)) note_order(turn, *order, message);
    }
  }
}

bool may_be_an_ally(const Turn& turn, const Noise& noise) {
  const float speed = noise.action == Activity::run ? turn.me.rules().run_speed : turn.me.rules().walk_speed;
  return std::ranges::any_of(turn.team(turn.me.team()), [&](const Contact& ally) {
    const float age = turn.now - ally.time, drift = 2 + speed * age;
    const float distance = turn.distance(ally.player.position);
    if (age > 8 || distance - drift > noise_reach(noise.action)) return false;
    return distance < drift ||
           std::abs(wrap_degrees(noise.direction - bearing(turn.here, ally.player.position))) <
               atan2_degrees(drift, distance);
  });
}

/// The quietest noise is the nearest. Talk may come from anywhere, and so could be used to turn its head.
void hear(Turn& turn) {
  const Noise* nearest = nullptr;
  for (const Noise& noise : turn.me.noises()) {
    const float reach = noise_reach(noise.action);
    if (noise.action == Activity::communicate || reach > noise_reach(Activity::shoot)) continue;
    if ((nearest == nullptr || reach < noise_reach(nearest->action)) && !may_be_an_ally(turn, noise))
      nearest = &noise;
  }
  if (nearest != nullptr)
    turn.life.noise = {ahead(turn.here, nearest->direction, 0.7F * noise_reach(nearest->action)), turn.now};
}

void note_grenades(Turn& turn) {
  const Rules& rules = turn.me.rules();
  std::vector<Mark>& known = turn.life.grenades;
  std::erase_if(known, [&](const Mark& grenade) { return turn.now > grenade.time; });
  for (const SeenGrenade& grenade : turn.me.seen_grenades()) {
    const auto is_known = [&](float radius) {
      return std::ranges::any_of(known, [&](const Mark& other) {
        return ground_distance(other.position, grenade.position) < radius;
      });
    };
    if (grenade.landed && !is_known(0.5F)) known.push_back({grenade.position, turn.now + rules.grenade_fuse});
    // One that flies near, and is not its own or an ally's, is meant for it.
    if (!grenade.landed && turn.distance(grenade.position) < incoming_reach &&
        turn.now - turn.life.thrown > 2 && !is_known(incoming_reach) && !turn.ally_near(grenade.position, 14))
      known.push_back({ahead(turn.here, bearing(turn.here, grenade.position) + 60, 1),
                       turn.now + rules.grenade_fuse + 1});
  }
}

}  // namespace

std::optional<Team> team_of_speaker(const Player& me, const Message& message) {
  if (me.rules().voices) return message.speaker ? me.team() : other_than(me.team());
  if (const SeenPlayer* speaker = claimed_speaker(me, message)) return speaker->team;
  const auto* order = message.items.empty() ? nullptr : std::get_if<Order>(&message.items.front());
  return order != nullptr ? std::optional(order->team) : std::nullopt;
}

void take_stock(Turn& turn) {
  Player& me = turn.me;
  listen(turn);
  turn.enemies = turn.life.reflexes.noticed_enemies(me, turn.parameters);
  std::erase_if(turn.enemies, [](const SeenPlayer& enemy) { return enemy.shielded; });
  for (const SeenPlayer& enemy : turn.enemies) note(turn, enemy, turn.now);
  for (const SeenPlayer& player : me.seen_players()) {
    if (player.team == me.team()) note(turn, player, turn.now);
  }
  for (const SiteState& site : me.seen_sites()) note(turn, site, turn.now);
  for (const SeenFlag& flag : me.seen_flags()) note(turn, flag, turn.now);
  if (!turn.enemies.empty()) {
    turn.memory.last_contact = turn.now;
  } else {
    turn.life.unseen_spot = turn.here;
    turn.life.unseen_facing = me.facing();
  }

  const std::optional<Seat> attacked = std::exchange(turn.life.attacked, std::nullopt);
  if (attacked && *attacked < std::ssize(turn.memory.players) &&
      turn.memory.players[*attacked].time < turn.now) {
    Contact& victim = turn.memory.players[*attacked];
    if (victim.player.carries_flag)
      turn.memory.flags[static_cast<int>(me.team())] = {victim.player.position, turn.now};
    victim = {};
  } else {
    hear(turn);
  }
  note_grenades(turn);
}

}  // namespace holmgang::paintbol::commander

#include <algorithm>
#include <cmath>

#include "bots/commander/commander.hpp"

// Some guard the stand. The others gather out of the enemy's sight, go in together, and escort the carrier.
namespace holmgang::paintbol::commander {
namespace {

constexpr int wave_size = 3;
constexpr float patience_for_a_wave = 15;
/// It leaves a flag or a carrier that is further off to the others.
constexpr float its_business = 70;

const Contact* carrier_in(const Turn& turn, Team team) {
  const std::span<Contact> players = turn.team(team);
  const auto carrier = std::ranges::find_if(players, [&](const Contact& contact) {
    return contact.player.carries_flag && turn.now - contact.time < 4;
  });
  return carrier == players.end() ? nullptr : &*carrier;
}

/// Where that team's flag lies off its stand. It forgets one that is not there when it comes.
std::optional<Vec3> dropped_flag(Turn& turn, Team team) {
  Mark& flag = turn.memory.flags[static_cast<int>(team)];
  if (turn.distance(flag.position) < 1.5F) flag = {};
  return turn.now - flag.time < turn.me.rules().flag_return_time ? std::optional(flag.position)
                                                                 : std::nullopt;
}

/// Where the thief is, by sight, talk or the flag's noise.
std::optional<Vec3> thief(const Turn& turn) {
  if (const Contact* seen = carrier_in(turn, turn.foe())) return seen->player.position;
  const Contact* ally = carrier_in(turn, turn.me.team());
  const KnownSite& stand = turn.memory.sites[static_cast<int>(turn.me.team())];
  if (stand.owner && (turn.now - stand.time < 6 || turn.talks())) return std::nullopt;
  for (const Noise& noise : turn.me.noises()) {
    const bool is_ours =
        ally != nullptr &&
        std::abs(wrap_degrees(noise.direction - bearing(turn.here, ally->player.position))) < 30;
    if (noise.action == Activity::carry_flag && !is_ours) return ahead(turn.here, noise.direction, 30);
  }
  return std::nullopt;
}

/// One in five. Against a team that never comes, a guard is of more use at the front.
bool is_guard(const Turn& turn) {
  constexpr float boredom = 90;
  const int size = turn.team_size();
  return turn.parameters.teamwork && turn.rank() >= size - size / 5 &&
         turn.now - std::max(turn.memory.last_contact, turn.life.start) <= boredom;
}

/// None once the wave goes in.
std::optional<Duty> gather(Turn& turn, const Site& home, const Site& goal) {
  Life& life = turn.life;
  const Vec3 rally =
      ahead(goal.position, bearing(goal.position, home.position), turn.me.rules().sight_range + 2);
  const std::span<Contact> allies = turn.team(turn.me.team());
  const auto is_there = [&](const Contact& ally) {
    return turn.now - ally.time < 5 && ground_distance(ally.player.position, rally) < 25;
  };
  const auto goes_in = [&](const Contact& ally) {
    return ally.site == goal.id && turn.now - ally.bound_since < 1 && is_there(ally);
  };
  const bool has_arrived = turn.distance(rally) < 20 || (!turn.me.moving() && life.goal);
  if (!has_arrived) life.waiting_since = turn.now;
  life.pushing = life.pushing || turn.now - life.waiting_since > patience_for_a_wave ||
                 (has_arrived && (1 + std::ranges::count_if(allies, is_there) >= wave_size ||
                                  std::ranges::any_of(allies, goes_in)));
  if (life.pushing) return std::nullopt;
  return Duty{"gather", ahead(rally, 72.F * static_cast<float>(turn.rank()), 8)};
}

Duty choose_duty(Turn& turn, const Site& home, const Site& goal) {
  Player& me = turn.me;
  if (me.carries_flag()) {
    turn.life.pushing = false;
    return {.name = "carry", .place = home.position, .presses = true};
  }
  const bool guards = is_guard(turn);
  if (const auto flag = dropped_flag(turn, turn.foe()); flag && turn.distance(*flag) < its_business)
    return {.name = "pick up", .place = *flag, .presses = true};
  if (const auto flag = dropped_flag(turn, me.team()); flag && turn.distance(*flag) < its_business)
    return {.name = "return", .place = *flag, .presses = true};
  if (const auto place = thief(turn); place && turn.distance(*place) < its_business)
    return {.name = "chase", .place = *place, .presses = true};
  if (guards) return {"guard", post_at(turn, {.position = home.position, .radius = 2 * home.radius}, true)};

  const Contact* carrier = carrier_in(turn, me.team());
  if (turn.parameters.teamwork && carrier != nullptr &&
      turn.distance(carrier->player.position) < its_business) {
    turn.life.pushing = false;
    const Vec3 place = carrier->player.position;
    return {"escort",
            ahead(place, bearing(place, home.position) + 30 * static_cast<float>(turn.rank() % 3 - 1),
                  0.7F * me.rules().escort_range)};
  }
  if (turn.parameters.teamwork) {
    if (const std::optional<Duty> duty = gather(turn, home, goal)) return *duty;
  }
  turn.memory.site = goal.id;
  Duty duty{"attack", goal.position};
  if (turn.memory.sites[goal.id].owner) duty.shells = goal.id;
  return duty;
}

}  // namespace

Duty plan_flag(Turn& turn) {
  const std::vector<Site>& stands = turn.me.sites();
  const std::optional<int> before = std::exchange(turn.memory.site, std::nullopt);
  const Duty duty =
      choose_duty(turn, stands[static_cast<int>(turn.me.team())], stands[static_cast<int>(turn.foe())]);
  if (turn.memory.site && !before) turn.memory.last_report = long_ago;
  report_to_team(
      turn, turn.parameters.teamwork && (turn.me.carries_flag() || duty.name == std::string_view("gather") ||
                                         (turn.memory.site && !before)));
  return duty;
}

}  // namespace holmgang::paintbol::commander

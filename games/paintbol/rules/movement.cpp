#include "rules/movement.hpp"

#include <algorithm>
#include <ranges>

#include "holmgang/core/limits.hpp"

namespace holmgang::paintbol {
namespace {

constexpr float spacing = 2 * personal_radius;
constexpr float crowd_radius = 2.5F;
/// Further than the fastest two can close in a tick.
constexpr float meeting_distance = 5;
/// What a tick adds to a journey's hindrance; a free one takes 1 off. A player gives up after standing
/// blocked for 2 s, or being turned aside for 4.
constexpr int hindrance_of_halt = 6;
constexpr int hindrance_of_detour = 3;
constexpr int most_hindrance = 2 * ticks_per_second * hindrance_of_halt;

/// One player's move in this tick.
struct Step {
  Seat seat = 0;
  Vec2 from{}, to{};
  int waypoints_passed = 0;
  bool hindered = false;

  Vec2 span() const { return to - from; }
  bool moves() const { return to != from; }
};

void plan(Journey& journey, const NavMesh& navmesh, Vec2 from) {
  const Path path = navmesh.path(from, journey.destination);
  journey.waypoints.resize(path.waypoints.size());
  std::ranges::transform(path.waypoints, journey.waypoints.rbegin(), &Waypoint::point);
  journey.planned_to_end = path.complete || path.length < 1;
}

void take_orders(const Tick& tick) {
  std::vector<Avatar>& players = tick.state.players;
  tick.for_each<MoveTo>([&](Seat seat, const MoveTo& order) {
    Avatar& player = players[seat];
    const Vec2 destination(order.x, order.z);
    if (!player.journey || player.journey->destination != destination) {
      player.journey = Journey{.destination = destination};
      plan(*player.journey, tick.world().navmesh, on_ground(player.position));
    }
    player.journey->pace = order.mode;
    player.stance = order.mode == Pace::crouch ? Stance::crouched : Stance::standing;
  });
  tick.for_each<Stop>([&](Seat seat, const Stop& /*order*/) { players[seat].journey.reset(); });
  tick.for_each<Crouch>([&](Seat seat, const Crouch& /*order*/) {
    Avatar& player = players[seat];
    player.stance = Stance::crouched;
    if (player.journey) player.journey->pace = Pace::crouch;
  });
  tick.for_each<Stand>([&](Seat seat, const Stand& /*order*/) {
    Avatar& player = players[seat];
    player.stance = Stance::standing;
    if (player.journey) player.journey->pace = std::max(player.journey->pace, Pace::walk);
  });
}

float stride(const Rules& rules, Pace pace) {
  const std::array speeds{rules.crouch_speed, rules.walk_speed, rules.run_speed};
  return speeds.at(static_cast<std::size_t>(pace)) / ticks_per_second;
}

float stride_with_flag(const State& state, const Rules& rules, const Avatar& carrier) {
  const bool is_escorted = std::ranges::any_of(state.players, [&](const Avatar& other) {
    return &other != &carrier && other.team == carrier.team && other.playing() &&
           ground_distance(other.position, carrier.position) <= rules.escort_range;
  });
  return (is_escorted ? rules.escorted_speed : rules.carrier_speed) / ticks_per_second;
}

void intend(const State& state, const Rules& rules, Seat seat, Step& step) {
  const Avatar& player = state.players[seat];
  step.seat = seat;
  step.from = step.to = on_ground(player.position);
  if (!player.journey) return;
  float left = stride(rules, player.journey->pace);
  if (player.carries_flag) left = std::min(left, stride_with_flag(state, rules, player));
  if (player.captain && rules.captain_speed) left = std::min(left, *rules.captain_speed / ticks_per_second);
  for (const Vec2 next : std::views::reverse(player.journey->waypoints)) {
    const float distance = glm::distance(step.to, next);
    if (distance > left) {
      step.to += (next - step.to) * (left / distance);
      break;
    }
    left -= distance;
    step.to = next;
    ++step.waypoints_passed;
  }
}

/// Whether the two come too near at any moment of the tick. Looking at the ends alone would let two runners
/// pass through each other.
bool collide(const Step& a, const Step& b) {
  const Vec2 before = b.from - a.from;
  const Vec2 after = b.to - a.to;
  if (length_squared(before) > meeting_distance * meeting_distance) return false;
  const float nearest = length_squared(nearest_on_segment({0, 0}, before, after));
  return nearest < spacing * spacing && nearest < length_squared(before);
}

/// Turns a step that would run into a body, by as little as gets it past everyone. Head on, and in a crowd,
/// all keep to the same hand, which makes a roundabout instead of a jam.
Step sidestep(const Tick& tick, const Step& step, const std::vector<Step>& intended) {
  std::optional<Vec2> obstacle;
  int movers_near = 0;
  for (const Step& other : intended) {
    if (other.seat == step.seat) continue;
    const Vec2 offset = other.from - step.from;
    movers_near += other.moves() && length_squared(offset) < crowd_radius * crowd_radius ? 1 : 0;
    if (glm::dot(offset, step.span()) <= 0 || !collide(step, other)) continue;
    if (!obstacle || length_squared(offset) < length_squared(*obstacle)) obstacle = offset;
  }
  if (!obstacle) return step;

  const float hand = movers_near < 2 && cross(*obstacle, step.span()) < -1e-3F ? -1 : 1;
  const float length = glm::length(step.span());
  constexpr std::array turns{45.F, 70.F, 95.F, 120.F, 145.F, -45.F, -70.F, -95.F, -120.F};
  // Two who chose the same gap were both halted. Lots keep them from choosing it again and again.
  const bool was_halted = !tick.state.players[step.seat].moved;
  for (const float turn :
       std::span(turns).subspan(was_halted && movers_near > 0 ? tick.state.random.below(5) : 0)) {
    const Vec2 goal = step.from + heading(bearing_of(step.span()) + hand * turn) * length;
    const Step aside{step.seat, step.from, tick.world().navmesh.slide(step.from, goal), 0, true};
    const auto in_the_way = [&](const Step& other) {
      return other.seat != step.seat && collide(aside, {other.seat, other.from, other.from});
    };
    if (glm::length(aside.span()) > length / 2 && std::ranges::none_of(intended, in_the_way)) return aside;
  }
  return {step.seat, step.from, step.from, 0, true};
}

/// Cancels steps until none collide. That always ends, because nobody overlapped before the tick.
void halt_collisions(std::vector<Step>& steps) {
  for (std::vector<Step*> halted;; halted.clear()) {
    for (Step& step : steps) {
      const auto runs_into = [&](const Step& other) {
        // One who is being caught up with may walk on.
        const bool approaches = glm::dot(other.from - step.from, step.span()) > 0;
        return other.seat != step.seat && collide(step, other) &&
               (approaches || glm::dot(step.from - other.from, other.span()) <= 0);
      };
      if (step.moves() && std::ranges::any_of(steps, runs_into)) halted.push_back(&step);
    }
    if (halted.empty()) return;
    for (Step* step : halted) *step = {step->seat, step->from, step->from, 0, true};
  }
}

/// The indices of the steps that start near enough to another to meet it. Most do not.
std::vector<int> near_others(const std::vector<Step>& steps) {
  std::array<bool, limits::players> near{};
  for (int i = 1; i < std::ssize(steps); ++i) {
    const Vec2 from = steps[i].from;
    for (int other = 0; other < i; ++other) {
      if (length_squared(steps[other].from - from) <= meeting_distance * meeting_distance)
        near.at(i) = near.at(other) = true;
    }
  }
  std::vector<int> indices;
  for (int i = 0; i < std::ssize(steps); ++i) {
    if (near.at(i)) indices.push_back(i);
  }
  return indices;
}

void avoid_collisions(const Tick& tick, std::vector<Step>& steps) {
  const std::vector<int> indices = near_others(steps);
  if (indices.empty()) return;
  std::vector<Step> intended(indices.size());
  std::ranges::transform(indices, intended.begin(), [&](int index) { return steps[index]; });
  std::vector<Step> taken(intended.size());
  std::ranges::transform(intended, taken.begin(),
                         [&](const Step& step) { return sidestep(tick, step, intended); });
  halt_collisions(taken);
  for (std::size_t i = 0; i < taken.size(); ++i) steps[indices[i]] = taken[i];
}

void finish(const Tick& tick, const Step& step) {
  Avatar& player = tick.state.players[step.seat];
  player.moved.reset();
  if (!player.journey) return;
  Journey& journey = *player.journey;
  if (step.moves()) {
    if (!player.aim) player.facing = bearing_of(step.span());
    player.moved = journey.pace;
    player.loudest_steps = std::max(player.loudest_steps, player.moved);
  }
  journey.waypoints.resize(journey.waypoints.size() - step.waypoints_passed);
  const int hindrance = step.moves() ? hindrance_of_detour : hindrance_of_halt;
  journey.hindrance = std::max(0, journey.hindrance + (step.hindered ? hindrance : -1));
  if ((step.hindered && step.moves()) || (journey.waypoints.empty() && !journey.planned_to_end)) {
    plan(journey, tick.world().navmesh, step.to);
  }
  // Where somebody already stands on the destination, next to them is near enough.
  const bool beside_it = step.hindered && !journey.waypoints.empty() &&
                         glm::distance(step.to, journey.waypoints.front()) < 2 * spacing;
  if (journey.waypoints.empty() || beside_it || journey.hindrance >= most_hindrance) player.journey.reset();
}

}  // namespace

void move_players(const Tick& tick) {
  take_orders(tick);
  std::vector<Step> steps;
  steps.reserve(tick.state.players.size());
  for (Seat seat = 0; seat < tick.state.seats(); ++seat) {
    const Avatar& player = tick.state.players[seat];
    if (player.playing()) intend(tick.state, tick.rules(), seat, steps.emplace_back());
  }
  avoid_collisions(tick, steps);
  // On its own, so that the waits for the terrain's heights overlap.
  for (const Step& step : steps) {
    if (step.moves()) tick.state.players[step.seat].position = tick.world().terrain.surface_at(step.to);
  }
  for (const Step& step : steps) finish(tick, step);
}

}  // namespace holmgang::paintbol

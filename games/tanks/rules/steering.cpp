#include "rules/steering.hpp"

#include "rules/path_queue.hpp"

namespace holmgang::tanks {
namespace {

float steering_for(float turn, const Rules& rules) {
  return std::clamp(turn / (rules.turn_rate * tick_seconds), -1.F, 1.F);
}

/// A path to a far goal still serves when that has moved a little, so a chase needs few searches.
bool path_serves(const Tank& tank, Vec2 destination) {
  constexpr float tolerated_share = 0.15F;
  const Helm& helm = tank.helm;
  if (helm.path.empty()) return false;
  return glm::distance(helm.path_goal.value_or(helm.destination.value_or(destination)), destination) <=
         tolerated_share * glm::distance(tank.place(), destination);
}

/// Drops the next corner once the tank is there, can see past it, or touches a tank that stands on it.
void pass_corner(const Tick& tick, Tank& tank) {
  constexpr float near_enough = 0.5F;
  std::vector<Vec2>& path = tank.helm.path;
  const Vec2 corner = path.back();
  const auto holds_corner = [&](const Tank& other) {
    return &other != &tank && other.alive() && glm::distance(other.place(), corner) < 2 * tank_radius &&
           glm::distance(other.place(), tank.place()) < 2 * tank_radius + near_enough;
  };
  bool passed = glm::distance(tank.place(), corner) < near_enough;
  if (!passed && tick.state.tick % ticks_per_turn == 0) {
    const PathGrid& grid = tick.world().grid;
    passed =
        std::ranges::any_of(tick.state.tanks, holds_corner) ||
        (path.size() > 1 && grid.clear_line(grid.cell_at(tank.place()), grid.cell_at(path[path.size() - 2])));
  }
  if (passed) path.pop_back();
}

/// The offset to drive along: to the next corner, or beside the nearest tank that stands before it.
Vec2 way_past_tanks(const Tick& tick, const Tank& tank) {
  constexpr float berth = 2 * tank_radius + 0.4F;
  const Vec2 to_corner = tank.helm.path.back() - tank.place();
  const float distance = glm::length(to_corner);
  if (distance == 0) return to_corner;
  const Vec2 along = to_corner / distance;
  Vec2 way = to_corner;
  float nearest = std::min(distance - tank_radius, 3 * berth);
  for (const Tank& other : tick.state.tanks) {
    const Vec2 offset = other.place() - tank.place();
    const float forward = glm::dot(offset, along);
    const float aside = cross(along, offset);
    if (!other.alive() || forward <= 0 || forward >= nearest || std::abs(aside) >= berth) continue;
    // One that is driving off as fast is no obstacle.
    if (glm::dot(other.step, along) > 0.8F * tank.motion.speed * tick_seconds && tank.motion.speed > 0)
      continue;
    nearest = forward;
    const Vec2 beside = Vec2(-along.y, along.x) * (aside > 0 ? -berth : berth);
    const PathGrid& grid = tick.world().grid;
    way = grid.open(grid.cell_at(other.place() + beside)) ? offset + beside : offset - beside;
  }
  return way;
}

/// Slow enough to turn onto the way without swinging wide or circling its end.
float throttle_for(float turn, float distance, float top_speed, const Rules& rules) {
  constexpr float widest_swing = 0.6F;
  const float angle = std::abs(turn) * radians_per_degree;
  if (angle > 1) return 0;
  if (angle < 0.01F) return std::min(1.F, 0.3F + 2 * distance / top_speed);
  const float radius = std::min(2 * widest_swing / (angle * angle), distance / (2 * angle));
  return std::min(1.F, radius * rules.turn_rate * radians_per_degree / top_speed);
}

/// A tank that has pushed in vain for a while backs off, turning, and asks for a new path.
void watch_for_stall(State& state, Seat seat) {
  constexpr int patience = 30;
  constexpr int backing_ticks = 35;
  Tank& tank = state.tanks[seat];
  Helm& helm = tank.helm;
  const bool stalled = glm::length(tank.step) < 0.2F * tank.motion.speed * tick_seconds;
  helm.stalled = stalled ? helm.stalled + 1 : 0;
  if (helm.stalled < patience) return;
  helm.stalled = 0;
  helm.backing = backing_ticks;
  helm.controls = {-1, state.random.chance(0.5F) ? 1.F : -1.F};
}

Controls follow_path(const Tick& tick, Seat seat) {
  Tank& tank = tick.state.tanks[seat];
  Helm& helm = tank.helm;
  if (helm.backing > 0) {
    if (--helm.backing == 0) request_path(tick.state, seat);
    return helm.controls;
  }
  helm.controls = {};
  if (!helm.path.empty()) pass_corner(tick, tank);
  if (helm.path.empty()) {
    helm.path_goal == helm.destination ? cancel_path(tick.state, seat) : request_path(tick.state, seat);
    return {};
  }
  watch_for_stall(tick.state, seat);
  const Vec2 way = way_past_tanks(tick, tank);
  const float turn = wrap_degrees(bearing_of(way) - tank.motion.facing);
  return {throttle_for(turn, glm::length(way), build_of(tick.setup, seat).speed, tick.rules()),
          steering_for(turn, tick.rules())};
}

}  // namespace

void take_helm_order(State& state, Seat seat, const Action& order) {
  Tank& tank = state.tanks[seat];
  Helm& helm = tank.helm;
  if (const auto* manual = std::get_if<Drive>(&order)) {
    cancel_path(state, seat);
    helm.bearing.reset();
    helm.controls = {manual->throttle, manual->steering};
  } else if (const auto* head = std::get_if<Head>(&order)) {
    cancel_path(state, seat);
    helm.bearing = head->bearing;
    helm.controls = {head->throttle, 0};
  } else if (const auto* move = std::get_if<MoveTo>(&order)) {
    const Vec2 destination(move->x, move->z);
    if (!path_serves(tank, destination)) request_path(state, seat);
    helm.bearing.reset();
    helm.destination = destination;
  }
}

Controls steer(const Tick& tick, Seat seat) {
  const Tank& tank = tick.state.tanks[seat];
  const Helm& helm = tank.helm;
  if (helm.destination) return follow_path(tick, seat);
  if (!helm.bearing) return helm.controls;
  return {helm.controls.throttle,
          steering_for(wrap_degrees(*helm.bearing - tank.motion.facing), tick.rules())};
}

}  // namespace holmgang::tanks

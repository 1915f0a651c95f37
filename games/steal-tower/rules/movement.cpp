#include "rules/movement.hpp"

#include <glm/common.hpp>
#include <ranges>

namespace holmgang::steal_tower {
namespace {

Vec2 next_footing(const Builder& builder) { return builder.flight ? builder.flight->to : builder.position; }

void plan_legs(Builder& builder, const World& world, Vec2 destination) {
  const Path path = world.navmesh.path(next_footing(builder), destination);
  builder.destination = destination;
  builder.legs.clear();
  for (const Waypoint& waypoint : std::views::reverse(path.waypoints))
    builder.legs.push_back({waypoint.point, waypoint.link.has_value()});
}

/// Goes towards `goal`, and takes what that uses from `stride`. Returns whether it arrived.
bool advance(Builder& builder, Vec2 goal, float& stride) {
  const Vec2 offset = goal - builder.position;
  const float distance = glm::length(offset);
  if (distance > 1e-3F) {
    builder.facing = bearing_of(offset);
    builder.moved = true;
  }
  const bool arrives = distance <= stride;
  builder.position = arrives ? goal : builder.position + offset * (stride / distance);
  stride -= distance;
  return arrives;
}

}  // namespace

void take_order(Builder& builder, const World& world, const Action& order) {
  if (const auto* move = std::get_if<MoveTo>(&order)) {
    if (builder.destination != Vec2(move->x, move->z)) plan_legs(builder, world, {move->x, move->z});
  } else {
    builder.destination.reset();
    builder.legs.clear();
  }
}

void move_builder(const Tick& tick, Seat seat) {
  Builder& builder = tick.state.builders[seat];
  const float boost = tick.state.tick < builder.boosted_until ? tick.rules().boost : 1;
  float stride = tick.talents(seat).speed * boost / ticks_per_second;
  builder.moved = false;
  while (builder.flight || !builder.legs.empty()) {
    if (builder.flight) {
      if (!advance(builder, builder.flight->to, stride)) return;
      builder.flight.reset();
      continue;
    }
    const Leg leg = builder.legs.back();
    if (leg.jump) {
      builder.flight = Flight{builder.position, leg.to};
      ++builder.tally.jumps;
      const Terrain& terrain = tick.world().terrain;
      tick.events.emplace_back(
          JumpEvent{seat, terrain.surface_at(builder.position), terrain.surface_at(leg.to)});
    } else if (!advance(builder, leg.to, stride)) {
      return;
    }
    builder.legs.pop_back();
  }
  builder.destination.reset();
}

Vec3 position_of(const Builder& builder, const Terrain& terrain) {
  if (!builder.flight) return terrain.surface_at(builder.position);
  const auto [from, to] = *builder.flight;
  const float share = glm::distance(from, builder.position) / glm::distance(from, to);
  return at_height(builder.position, glm::mix(terrain.height_at(from), terrain.height_at(to), share) +
                                         4 * jump_height * share * (1 - share));
}

Route route_of(const Builder& builder, const World& world, const PathQuery& query) {
  const Vec2 from = query.from.value_or(next_footing(builder));
  const Path path = query.partial ? world.navmesh.path(from, query.to) : world.whole_path(from, query.to);
  // A path to a goal off the mesh ends at the nearest point on it.
  const Vec2 end = path.waypoints.empty() ? from : path.waypoints.back().point;
  Route route{.length = path.length,
              .complete = path.complete && glm::distance(end, query.to) <= builder_radius};
  if (builder.flight && !query.from) {
    route.points.push_back(world.terrain.surface_at(builder.flight->to));
    route.length += glm::distance(builder.position, builder.flight->to);
  }
  for (const Waypoint& waypoint : path.waypoints) {
    route.points.push_back(world.terrain.surface_at(waypoint.point));
    route.jumps += waypoint.link ? 1 : 0;
  }
  return route;
}

}  // namespace holmgang::steal_tower

#include "games/paintbol/rules/aiming.hpp"
#include "games/paintbol/rules/sight.hpp"

// What each seat, and the viewer, is shown.
namespace holmgang::paintbol {
namespace {

Answer answer_to(const State& /*state*/, const Setup& setup, Seat /*seat*/, const GroundQuery& query) {
  const World& world = *setup.world;
  const Vec2 point(query.x, query.z);
  if (!world.terrain.contains(point)) return Refusal{"the point is outside the map"};
  const bool walkable = setup.rules.map_knowledge == MapKnowledge::full
                            ? world.navmesh.contains(point)
                            : world.terrain.walkable(world.terrain.cell_at(point));
  return Ground{world.terrain.height_at(point), walkable};
}

Answer answer_to(const State& state, const Setup& setup, Seat seat, const PathQuery& query) {
  const World& world = *setup.world;
  Vec2 from = query.from.value_or(on_ground(state.players[seat].position));
  if (!world.terrain.contains(from) || !world.terrain.contains(query.to))
    return Refusal{"the point is outside the map"};
  // On a very large map a search covers only part of the way.
  Route route;
  for (int search = 0; search < 16; ++search) {
    const Path part = world.navmesh.path(from, query.to);
    for (const Waypoint& waypoint : part.waypoints)
      route.points.push_back(world.terrain.surface_at(waypoint.point));
    route.length += part.length;
    if (part.complete) return route;
    if (part.waypoints.empty()) break;
    from = part.waypoints.back().point;
  }
  return Refusal{"the path is too long to find"};
}

Answer answer_to(const State& /*state*/, const Setup& setup, Seat /*seat*/, const LineQuery& query) {
  const RayCaster& rays = setup.world->rays;
  const bool knows_objects = setup.rules.map_knowledge == MapKnowledge::full;
  return Line{knows_objects ? rays.clear(query.from, query.to) : rays.clears_ground(query.from, query.to)};
}

Answer answer_to(const State& state, const Setup& setup, Seat seat, const HitChanceQuery& query) {
  if (query.target >= state.seats() || !sees(state, setup, seat, query.target))
    return Refusal{"the target is not in sight"};
  if (state.players[query.target].team == state.players[seat].team) return Refusal{"the target is an ally"};
  return hit_chance(state, setup, seat, query.target, query.part);
}

PlayerFrame outwardly(const Avatar& player, Seat seat) {
  return {seat, player.position, player.facing, player.status, player.stance, player.activity()};
}

PlayerFrame inwardly(const State& state, Seat seat) {
  const Avatar& player = state.players[seat];
  PlayerFrame frame = outwardly(player, seat);
  frame.lives = player.lives;
  frame.grenades = player.grenades;
  if (player.aim) frame.aim_target = player.aim->target;
  if (player.journey) frame.destination = player.journey->destination;
  const int last_turn = state.tick - state.tick % ticks_per_turn;
  for (Seat other = 0; other < state.seats() && player.playing(); ++other) {
    if (player.last_saw[other] == last_turn) frame.sees.push_back(other);
  }
  return frame;
}

}  // namespace

Briefing PaintBol::brief(const Setup& setup, Seat seat) {
  Briefing briefing{seat, static_cast<Team>(setup.layout.team_of_seat[seat]), setup.world->terrain.size()};
  if (setup.rules.map_knowledge == MapKnowledge::full) briefing.objects = setup.world->objects;
  return briefing;
}

void PaintBol::observe(const State& state, const Setup& setup, Seat seat, Observation& observation) {
  const Avatar& player = state.players[seat];
  observation.time = to_seconds(state.tick);
  observation.me = {.position = player.position,
                    .facing = player.facing,
                    .status = player.status,
                    .stance = player.stance,
                    .moving = player.journey.has_value(),
                    .lives = player.lives,
                    .grenades = player.grenades,
                    .cooldown = to_seconds(player.cooldown_ticks)};
  if (player.aim)
    observation.me.aiming = Aiming{player.aim->target, player.aim->part, to_seconds(player.aim->ticks)};
  observation.players.clear();
  for (Seat id = 0; id < state.seats(); ++id) {
    const Avatar& other = state.players[id];
    if (sees(state, setup, seat, id)) {
      observation.players.push_back(
          {id, other.team, other.position, other.facing, other.stance, other.activity()});
    }
  }
  grenades_in_sight(state, setup, seat, observation.grenades);
  observation.noises = player.noises;
  observation.messages = player.messages;
  observation.objects.clear();
}

void PaintBol::observe_costly(const State& state, const Setup& setup, Seat seat, Observation& observation) {
  objects_in_sight(state, setup, seat, observation.objects);
}

Answer PaintBol::answer(const State& state, const Setup& setup, Seat seat, const Query& query) {
  if (auto fault = find_invalid(ref_to(query))) return Refusal{std::move(*fault)};
  if (setup.rules.map_knowledge == MapKnowledge::none && !std::holds_alternative<HitChanceQuery>(query)) {
    return Refusal{"the rule map_knowledge is none"};
  }
  return std::visit([&](const auto& asked) { return answer_to(state, setup, seat, asked); }, query);
}

Frame PaintBol::frame(const State& state, const Setup& setup, std::optional<Seat> seat) {
  Frame frame;
  if (seat) {
    for (Seat other = 0; other < state.seats(); ++other) {
      if (other == *seat) frame.players.push_back(inwardly(state, other));
      if (sees(state, setup, *seat, other)) frame.players.push_back(outwardly(state.players[other], other));
    }
    grenades_in_sight(state, setup, *seat, frame.grenades);
    return frame;
  }
  frame.players.reserve(state.players.size());
  for (Seat other = 0; other < state.seats(); ++other) {
    frame.players.push_back(inwardly(state, other));
    frame.players.back().score = score(state, setup, other);
  }
  for (const Grenade& grenade : state.grenades)
    frame.grenades.push_back({grenade.position, grenade.fuse_ticks.has_value()});
  frame.noises = state.sounds;
  return frame;
}

}  // namespace holmgang::paintbol

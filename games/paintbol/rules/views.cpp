#include "api/throwing.hpp"
#include "holmgang/ai/terrain_analysis.hpp"
#include "rules/aiming.hpp"
#include "rules/attacks.hpp"
#include "rules/objectives.hpp"
#include "rules/sight.hpp"

// What agents are told.
namespace holmgang::paintbol {
namespace {

Answer answer_to(const State& /*state*/, const Setup& setup, Seat /*seat*/, const GroundQuery& query) {
  const World& world = *setup.world;
  const Vec2 point(query.x, query.z);
  if (!world.terrain.contains(point)) return Refusal{"the point is outside the map"};
  const bool walkable = setup.rules.map_knowledge == MapKnowledge::full
                            ? world.navmesh.contains(point)
                            : world.walkable[world.terrain.cell_at(point)];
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

Answer answer_to(const State& state, const Setup& setup, Seat seat, const ThrowQuery& query) {
  const ThrowGrenade order = throw_towards(setup.rules, state.players[seat].eyes(), query.at);
  Grenade grenade = thrown(state, setup.rules, seat, order);
  Throw answer{order.direction, order.angle, order.force, {grenade.position}};
  while (grenade.velocity.y > 0 || grenade.position.y > query.at.y)
    answer.flight.push_back(grenade.position = fall(grenade));
  return answer;
}

/// Made of the seat's own answers, so that an analysis of it can reveal nothing more. To a seat with no
/// knowledge of the map, the ground is level.
ai::Surroundings known_surroundings(const State& state, const Setup& setup, Seat seat) {
  const bool known = setup.rules.map_knowledge != MapKnowledge::none;
  const auto ground = [&state, &setup, seat, known](Vec2 point) -> std::optional<float> {
    if (!setup.world->terrain.contains(point)) return std::nullopt;
    if (!known) return state.players[seat].position.y;
    const auto told = std::get<Ground>(answer_to(state, setup, seat, GroundQuery{point.x, point.y}));
    return told.walkable ? std::optional(told.height) : std::nullopt;
  };
  const auto clear = [&state, &setup, seat, known](Vec3 from, Vec3 to) {
    return !known || std::get<Line>(answer_to(state, setup, seat, LineQuery{from, to})).clear;
  };
  return {ground, clear};
}

Answer answer_to(const State& state, const Setup& setup, Seat seat, const SurveyQuery& query) {
  constexpr ai::Stature stature{
      height_of(BodyPart::head, Stance::standing), height_of(BodyPart::chest, Stance::standing),
      height_of(BodyPart::legs, Stance::standing), height_of(BodyPart::head, Stance::crouched)};
  const std::optional<ai::SpotAnalysis> found = ai::analyse_spot(
      known_surroundings(state, setup, seat), query.at,
      query.threats.empty() ? ai::threats_all_round(query.at, setup.rules.sight_range) : query.threats,
      stature);
  if (!found) return Refusal{"nobody can stand there"};
  return Survey{found->height, found->view, found->exposure, found->cover};
}

/// A guess from the bounding box, which is all that a seat is told.
ai::Obstacle as_obstacle(const SeenObject& object) {
  if (object.kind == ObjectKind::tree) return {object.position, 0.1F + 0.03F * object.size.y, object.size.y};
  return {object.position, 0.4F * std::min(object.size.x, object.size.z), 0.9F * object.size.y};
}

Answer answer_to(const State& state, const Setup& setup, Seat seat, const HidingPlaceQuery& query) {
  const Avatar& player = state.players[seat];
  if (!player.playing()) return Refusal{"the player is not in play"};
  std::vector<int> indices;
  PaintBol::objects_in_sight(state, setup, seat, indices);
  std::vector<ai::Obstacle> obstacles;
  for (const int index : indices) {
    const SeenObject& object = setup.world->objects[index];
    if (object.kind != ObjectKind::log) obstacles.push_back(as_obstacle(object));
  }
  const std::optional<Vec3> found =
      ai::find_hiding_place(known_surroundings(state, setup, seat), obstacles,
                            raised(query.threat, height_of(BodyPart::head, Stance::standing)),
                            on_ground(player.position), query.reach, height_of(BodyPart::head, query.stance));
  if (!found) return Refusal{"there is no hiding place within reach"};
  return HidingPlace{*found};
}

}  // namespace

Value::Object PaintBol::constants() {
  Value heights = Value::Object{};
  for (const Stance stance : {Stance::standing, Stance::crouched}) {
    Value::Object parts;
    for (const BodyPart part : {BodyPart::head, BodyPart::chest, BodyPart::legs})
      parts.push_back({name_of(part), height_of(part, stance)});
    heights.set(name_of(stance), parts);
  }
  return {{"heights", heights},
          {"banner_height", banner_height},
          {"flag_height", flag_height},
          {"most_message_items", most_message_items},
          {"order_lifetime", order_lifetime},
          {"shot_range_in_sights", shot_range_in_sights}};
}

Briefing PaintBol::brief(const Setup& setup, Seat seat) {
  Briefing briefing{seat, static_cast<Team>(setup.layout.team_of_seat[seat]), setup.world->terrain.size()};
  if (setup.rules.map_knowledge == MapKnowledge::full) briefing.objects = setup.world->objects;
  briefing.sites = setup.world->places.sites;
  briefing.bases = setup.world->places.bases;
  briefing.options = setup.seats[seat];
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
                    .cooldown = to_seconds(player.cooldown_ticks),
                    .captain = player.captain,
                    .carries_flag = player.carries_flag,
                    .shielded = player.shielded,
                    .concealed = is_concealed(player, setup),
                    .can_deny = may_deny(state, seat),
                    .targets = targets_told(state, seat)};
  if (player.aim)
    observation.me.aiming = Aiming{player.aim->target, player.aim->part, to_seconds(player.aim->ticks)};
  observation.players.clear();
  for (Seat id = 0; id < state.seats(); ++id) {
    const Avatar& other = state.players[id];
    if (sees(state, setup, seat, id)) {
      observation.players.push_back({id, other.team, other.position, other.facing, other.stance,
                                     other.activity(), other.captain && other.team == player.team,
                                     other.carries_flag, other.shielded});
    }
  }
  grenades_in_sight(state, setup, seat, observation.grenades);
  observation.noises = player.noises;
  observation.messages = player.messages;
  observation.objects.clear();
  sense_objectives(state, setup, seat, observation.sites, observation.flags);
}

void PaintBol::observe_costly(const State& state, const Setup& setup, Seat seat, Observation& observation) {
  std::vector<int> indices;
  objects_in_sight(state, setup, seat, indices);
  observation.objects.clear();
  for (const int index : indices) observation.objects.push_back(setup.world->objects[index]);
}

Answer PaintBol::answer(const State& state, const Setup& setup, Seat seat, const Query& query) {
  if (auto fault = find_invalid(ref_to(query))) return Refusal{std::move(*fault)};
  const bool by_sight = std::holds_alternative<HitChanceQuery>(query) ||
                        std::holds_alternative<HidingPlaceQuery>(query) ||
                        std::holds_alternative<ThrowQuery>(query);
  if (setup.rules.map_knowledge == MapKnowledge::none && !by_sight) {
    return Refusal{"the rule map_knowledge is none"};
  }
  return std::visit([&](const auto& asked) { return answer_to(state, setup, seat, asked); }, query);
}

}  // namespace holmgang::paintbol

#include "api/lead.hpp"
#include "rules/lives.hpp"
#include "rules/movement.hpp"
#include "rules/path_queue.hpp"
#include "rules/shells.hpp"

// What agents and viewers are shown, and what they are not.
namespace holmgang::tanks {
namespace {

SeenTank seen_tank(const State& state, const Setup& setup, Seat seat) {
  const Tank& tank = state.tanks[seat];
  const float speed = glm::length(tank.step) * ticks_per_second;
  return {.seat = seat,
          .team = team_of(setup, seat),
          .alive = tank.alive(),
          .life = tank.life,
          .level = tank.level,
          .position = tank.position,
          .facing = tank.motion.facing,
          .speed = tank.motion.speed < 0 ? -speed : speed,
          .health = tank.health,
          .full_health = build_of(setup, seat).health,
          .missiles = tank.missiles};
}

std::vector<Vec3> base_positions(const World& world) {
  return {world.bases[0].position(), world.bases[1].position()};
}

struct Oracle {
  const Rules& rules;
  const World& world;
  Vec2 here;

  Answer operator()(const LeadQuery& query) const {
    return Lead{lead_bearing(rules, query.target - here, query.velocity)};
  }

  Answer operator()(const PathQuery& query) const {
    Vec2 from = world.inside(query.from.value_or(here));
    Route route;
    for (const Vec2 corner : world.route(from, query.to)) {
      route.points.push_back(world.terrain.surface_at(corner));
      route.length += glm::distance(from, corner);
      from = corner;
    }
    return route;
  }

  Answer operator()(const LineQuery& query) const {
    const Vec2 from = query.from.value_or(here);
    const auto gun_at = [&](Vec2 place) { return raised(world.terrain.surface_at(place), gun_height); };
    return Line{world.rays.clear(gun_at(from), gun_at(query.to)), world.drivable(from, query.to)};
  }

  Answer operator()(const GroundQuery& query) const {
    const Vec2 point{query.x, query.z};
    return Ground{world.terrain.height_at(point), world.terrain.surface_at(world.reachable_near(point))};
  }
};

}  // namespace

Value::Object Tanks::constants() { return {{"gun_height", gun_height}, {"tank_radius", tank_radius}}; }

Briefing Tanks::brief(const Setup& setup, Seat seat) {
  return {seat, team_of(setup, seat), setup.world->terrain.size(), base_positions(*setup.world)};
}

void Tanks::observe(const State& state, const Setup& setup, Seat seat, Observation& observation) {
  const Tank& tank = state.tanks[seat];
  observation.time = seconds_in(state.tick);
  observation.tanks.resize(state.tanks.size());
  for (Seat other = 0; other < state.seats(); ++other)
    observation.tanks[other] = seen_tank(state, setup, other);
  observation.shells.clear();
  observation.shells.reserve(state.shells.capacity());
  for (const Shell& shell : state.shells) observation.shells.push_back(shell.seen);
  observation.missiles.clear();
  observation.missiles.reserve(state.missiles.size());
  for (const Missile& missile : state.missiles) {
    if (missile.flying) observation.missiles.push_back(missile.seen);
  }
  observation.reload = seconds_in(tank.reload);
  observation.top_speed = build_of(setup, seat).speed;
  observation.hit_at = tank.hit_at ? std::optional(seconds_in(*tank.hit_at)) : std::nullopt;
  observation.post = tank.post;
  observation.destination = tank.helm.destination;
  observation.experience = experience_of(state, setup, team_of(setup, seat));
  observation.tally = state.tallies[seat];
  observation.winner = state.ending ? state.ending->winner : std::nullopt;
}

Answer Tanks::answer(const State& state, const Setup& setup, Seat seat, const Query& query) {
  return std::visit(Oracle{setup.rules, *setup.world, state.tanks[seat].place()}, query);
}

Scenery Tanks::scenery(const Setup& setup) {
  Scenery scenery{base_positions(*setup.world)};
  for (Seat seat = 0; seat < setup.layout.seats(); ++seat) scenery.builds.push_back(build_of(setup, seat));
  return scenery;
}

Frame Tanks::frame(const State& state, const Setup& setup, std::optional<Seat> seat) {
  Frame frame{.experience = {experience_of(state, setup, 0), experience_of(state, setup, 1)}};
  for (Seat other = 0; other < state.seats(); ++other) {
    const Tank& tank = state.tanks[other];
    const Tilt tilt = tilt_of(tank.motion.facing, heights_around(setup.world->terrain, tank.place()));
    const GunLay lay = tank.alive() ? lay_gun(state, setup, other) : GunLay{tilt.pitch};
    const bool secret = seat && are_foes(setup, *seat, other);
    frame.players.push_back({.seen = seen_tank(state, setup, other),
                             .pitch = tilt.pitch,
                             .roll = tilt.roll,
                             .gun_pitch = lay.pitch,
                             .sighted = lay.sighted,
                             .reload = secret ? std::nullopt : std::optional(seconds_in(tank.reload)),
                             .kills = state.tallies[other].kills,
                             .gold = state.tallies[other].gold,
                             .score = score(state, setup, other),
                             .path = {tank.helm.path.rbegin(), tank.helm.path.rend()}});
  }
  for (const Shell& shell : state.shells) frame.shells.push_back(shell.seen);
  for (const Missile& missile : state.missiles) {
    if (missile.flying)
      frame.missiles.push_back({missile.seen, missile.course.controls, missile.course.curve});
  }
  return frame;
}

void Tanks::resample_hidden(State& state, const Setup& setup, Seat seat, Random& random) {
  state.random = Random(random.bits());
  state.path_job.reset();  // How far a search has come depends on who else has asked.
  for (Seat other = 0; other < state.seats(); ++other) {
    if (other == seat) continue;
    const Build build = build_of(setup, other);
    Tank& tank = state.tanks[other];
    if (are_foes(setup, seat, other)) tank.reload = random.below(ticks_in(build.reload));
    tank.post = draw_post(state, setup);

    // Its lasting orders are its own, so it drives straight on as it is seen to.
    cancel_path(state, other);
    const float speed = seen_tank(state, setup, other).speed;
    // One that reverses against an obstacle shows that in the sign of its zero.
    tank.motion.speed = std::signbit(speed) ? std::min(speed, -0.001F) : speed;
    tank.helm = {.controls = {std::clamp(tank.motion.speed / build.speed, -1.F, 1.F)}};
    tank.trigger = false;
  }
}

}  // namespace holmgang::tanks

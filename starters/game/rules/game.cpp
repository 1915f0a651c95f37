// How a match starts and goes on. It must have no clock, global or I/O: all luck comes from state.random.

#include "rules/game.hpp"

#include <algorithm>
#include <holmgang/core/error.hpp>
#include <holmgang/engine/places.hpp>

namespace holmgang::my_game {
namespace {

constexpr float body_radius = 0.4F;

void set_out(Body& body, const NavMesh& navmesh, Vec2 goal) {
  body.route.clear();
  for (const Waypoint& waypoint : navmesh.path(body.position, goal).waypoints)
    body.route.push_back(waypoint.point);
}

void walk(Body& body, float metres) {
  while (metres > 0 && !body.route.empty()) {
    const Vec2 ahead = body.route.front() - body.position;
    const float left = glm::length(ahead), stride = std::min(metres, left);
    if (left > 0) {
      body.facing = bearing_of(ahead);
      body.position += ahead * (stride / left);
    }
    if (stride == left) body.route.erase(body.route.begin());
    body.stats.walked += stride;
    metres -= stride;
  }
}

/// All orders of a tick resolve together, so a gem that several players dig for goes to one of them by lot.
void share_out_gems(State& state, const Game::Setup& setup, const std::vector<std::vector<Seat>>& diggers,
                    std::vector<Game::Event>& events) {
  for (std::size_t gem = 0; gem < diggers.size(); ++gem) {
    if (diggers[gem].empty()) continue;
    const Seat finder = diggers[gem][state.random.below(static_cast<int>(diggers[gem].size()))];
    ++state.bodies[finder].stats.gems;
    state.gems[gem] = setup.world->random_point(state.random);
    events.emplace_back(Found{finder});
  }
}

std::optional<Ending> ending_of(const State& state, const Game::Setup& setup) {
  const auto gems_of = [](const Body& body) { return body.stats.gems; };
  const auto best = std::ranges::max_element(state.bodies, {}, gems_of);
  const bool reached = gems_of(*best) >= setup.rules.goal;
  if (!reached && setup.layout.seconds(state.tick) < setup.rules.time_limit) return std::nullopt;
  Ending ending{reached ? "goal" : "time_limit"};
  if (std::ranges::count(state.bodies, gems_of(*best), gems_of) == 1)
    ending.winner = static_cast<int>(best - state.bodies.begin());
  return ending;
}

}  // namespace

Verdict Api::check(const Rules& /*rules*/, const Briefing& briefing, const Observation& seen,
                   std::span<const Action> earlier, const Action& action) {
  if (std::ranges::find(earlier, action.index(), &Action::index) != earlier.end())
    return Verdict::refused("that action is allowed once in a turn");
  if (const auto* move = std::get_if<MoveTo>(&action))
    return check_destination({move->x, move->z}, briefing.map_size);
  if (std::holds_alternative<Dig>(action) && !seen.can_dig) return Verdict::refused("no gem is within reach");
  return Verdict::accepted();
}

Layout Game::layout(const Rules& /*rules*/, int teams) {
  if (teams != 2) throw InputError("my-game takes 2 agents");
  return {.teams = {"blue", "red"}, .team_of_seat = {0, 1}, .ticks_per_second = 10, .ticks_per_turn = 2};
}

std::shared_ptr<const NavMesh> Game::prepare(const Setup& setup) {
  return setup.map->prepared<NavMesh>(
      name, [&] { return std::make_shared<const NavMesh>(*setup.map, body_radius); });
}

State Game::start(const Setup& setup, Seed seed) {
  State state{.random = Random(seed)};
  for (Seat seat = 0; seat < setup.layout.seats(); ++seat)
    state.bodies.push_back({.position = setup.world->random_point(state.random)});
  for (int gem = 0; gem < setup.rules.gems; ++gem)
    state.gems.push_back(setup.world->random_point(state.random));
  return state;
}

void Game::step(State& state, const Setup& setup, const Orders<Action>& orders, std::vector<Event>& events) {
  std::vector<std::vector<Seat>> diggers(state.gems.size());
  for (Seat seat = 0; seat < setup.layout.seats(); ++seat) {
    Body& body = state.bodies[seat];
    for (const Action& action : orders[seat]) {
      if (const auto* move = std::get_if<MoveTo>(&action)) set_out(body, *setup.world, {move->x, move->z});
      if (std::holds_alternative<Stop>(action)) body.route.clear();
      if (std::holds_alternative<Dig>(action)) {
        const std::vector<int> near = gems_near(state, body.position, setup.rules.reach);
        if (!near.empty()) diggers[near.front()].push_back(seat);
      }
    }
    walk(body, setup.rules.speed / static_cast<float>(setup.layout.ticks_per_second));
  }
  share_out_gems(state, setup, diggers, events);
  ++state.tick;
  state.ending = ending_of(state, setup);
}

}  // namespace holmgang::my_game

// What each seat may know. Gems out of sight, and where the others are going, are the secrets.

#include <algorithm>

#include "rules/game.hpp"

namespace holmgang::my_game {

std::vector<int> gems_near(const State& state, Vec2 point, float radius) {
  const auto distance = [&](int gem) { return glm::distance(state.gems[gem], point); };
  std::vector<int> near;
  for (int gem = 0; gem < std::ssize(state.gems); ++gem) {
    if (distance(gem) <= radius) near.push_back(gem);
  }
  // The index breaks ties, since std::sort may order them either way.
  std::ranges::sort(near, {}, [&](int gem) { return std::pair(distance(gem), gem); });
  return near;
}

Frame Game::frame(const State& state, const Setup& setup, std::optional<Seat> seat) {
  const Terrain& terrain = setup.map->terrain();
  Frame frame;
  for (Seat each = 0; each < setup.layout.seats(); ++each) {
    const Body& body = state.bodies[each];
    frame.players.push_back({each, terrain.surface_at(body.position), body.facing, body.stats.gems});
  }
  if (seat) {
    for (const int gem : gems_near(state, state.bodies[*seat].position, setup.rules.sight))
      frame.gems.push_back({terrain.surface_at(state.gems[gem])});
  } else {
    for (const Vec2 gem : state.gems) frame.gems.push_back({terrain.surface_at(gem)});
  }
  return frame;
}

void Game::observe(const State& state, const Setup& setup, Seat seat, Observation& seen) {
  const Body& body = state.bodies[seat];
  Frame shown = frame(state, setup, seat);
  seen = {
      .time = static_cast<float>(setup.layout.seconds(state.tick)),
      .players = std::move(shown.players),
      .gems = std::move(shown.gems),
      .moving = !body.route.empty(),
      .can_dig = !gems_near(state, body.position, std::min(setup.rules.reach, setup.rules.sight)).empty()};
}

Game::Answer Game::answer(const State& state, const Setup& setup, Seat seat, const Query& query) {
  return Route{setup.world->path(state.bodies[seat].position, std::get<PathQuery>(query).to).length};
}

/// The conformance suite finds leaks with this: nothing that the seat is told may change by it.
void Game::resample_hidden(State& state, const Setup& setup, Seat seat, Random& random) {
  const Vec2 here = state.bodies[seat].position;
  std::vector<Vec2> gems;
  for (const int gem : gems_near(state, here, setup.rules.sight)) gems.push_back(state.gems[gem]);
  while (gems.size() < state.gems.size()) {
    Vec2 spot = setup.world->random_point(random);
    // The tries are counted, since nearly all of a small map may be in sight.
    for (int tries = 0; tries < 1000 && glm::distance(spot, here) <= setup.rules.sight; ++tries)
      spot = setup.world->random_point(random);
    gems.push_back(spot);
  }
  state.gems = gems;
  for (Seat other = 0; other < setup.layout.seats(); ++other) {
    if (other == seat) continue;
    state.bodies[other].route.clear();
    state.bodies[other].stats.walked = 0;
  }
  state.random = Random(random.bits());
}

}  // namespace holmgang::my_game

// What each seat may know. All that is out of sight is a secret, and so is where a rival is going.

#include <algorithm>

#include "rules/game.hpp"

namespace holmgang::my_game {
namespace {

bool sees(const State& state, const Rules& rules, Seat seat, Vec2 point) {
  return glm::distance(state.bodies[seat].position, point) <= rules.sight;
}

}  // namespace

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
    if (seat && !sees(state, setup.rules, *seat, body.position)) continue;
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
  const auto me = std::ranges::find(shown.players, seat, &Miner::seat);
  seen.time = static_cast<float>(setup.layout.seconds(state.tick));
  seen.me = *me;
  shown.players.erase(me);
  seen.rivals = shown.players;
  seen.gems = shown.gems;
  seen.moving = !body.route.empty();
  seen.can_dig = !gems_near(state, body.position, std::min(setup.rules.reach, setup.rules.sight)).empty();
}

/// A rival's score is a secret while it is out of sight, and to show its finds would give that away.
bool Game::senses(const State& state, const Setup& setup, Seat seat, const Event& event) {
  const auto* found = std::get_if<Found>(&event);
  return found != nullptr && sees(state, setup.rules, seat, state.bodies[found->seat].position);
}

Game::Answer Game::answer(const State& state, const Setup& setup, Seat seat, const Query& query) {
  return Route{setup.world->path(state.bodies[seat].position, std::get<PathQuery>(query).to).length};
}

/// The conformance suite finds leaks with this: nothing that the seat is told may change by it.
void Game::resample_hidden(State& state, const Setup& setup, Seat seat, Random& random) {
  const auto unseen_spot = [&] {
    Vec2 spot = setup.world->random_point(random);
    // The tries are counted, since nearly all of a small map may be in sight.
    for (int tries = 0; tries < 1000 && sees(state, setup.rules, seat, spot); ++tries)
      spot = setup.world->random_point(random);
    return spot;
  };
  std::vector<Vec2> gems;
  for (const int gem : gems_near(state, state.bodies[seat].position, setup.rules.sight))
    gems.push_back(state.gems[gem]);
  while (gems.size() < state.gems.size()) gems.push_back(unseen_spot());
  state.gems = gems;
  for (Seat other = 0; other < setup.layout.seats(); ++other) {
    Body& body = state.bodies[other];
    if (!sees(state, setup.rules, seat, body.position)) {
      body = {.position = unseen_spot(), .stats = {.gems = random.below(setup.rules.goal)}};
    } else if (other != seat) {
      body = {.position = body.position, .facing = body.facing, .stats = {.gems = body.stats.gems}};
    }
  }
  state.random = Random(random.bits());
}

}  // namespace holmgang::my_game

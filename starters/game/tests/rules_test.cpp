#include <gtest/gtest.h>

#include <holmgang/built_ins.hpp>

#include "rules/game.hpp"

namespace holmgang::my_game {
namespace {

TEST(Digging, GivesAContestedGemToOneOfTheDiggersByLot) {
  Game::Setup setup{.layout = Game::layout({}, 2), .map = built_ins().generator("field").generate({}, 1)};
  setup.world = Game::prepare(setup);
  std::array<int, 2> wins{};
  for (Seed seed = 0; seed < 100; ++seed) {
    State state = Game::start(setup, seed);
    state.bodies[0].position = state.bodies[1].position = state.gems[0];
    std::vector<Game::Event> events;
    Game::step(state, setup, {{Dig{}}, {Dig{}}}, events);
    ASSERT_EQ(events.size(), 1);
    ++wins.at(std::get<Found>(events[0]).seat);
  }
  EXPECT_GT(wins[0], 30);
  EXPECT_GT(wins[1], 30);
}

}  // namespace
}  // namespace holmgang::my_game

#include <holmgang/engine/registry.hpp>

#include "bots/bots.hpp"
#include "package.hpp"  // The build writes it.
#include "rules/game.hpp"

namespace holmgang::my_game {

void add_to(Registry& registry) {
  registry.add_game<Game>();
  registry.add_agent<RandomBot>("random", "Wanders, and digs when it happens on a gem");
  registry.add_agent<GreedyBot>("greedy", "Goes for the nearest gem in sight");
  registry.add_benchmark(
      {Game::name, "greedy against random", {.game = Game::name, .teams = {{"greedy"}, {"random"}}}});
}

}  // namespace holmgang::my_game

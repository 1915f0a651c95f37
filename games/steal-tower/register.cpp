#include "package.hpp"

#include "bots/casual.hpp"
#include "bots/greedy.hpp"
#include "bots/markov.hpp"
#include "holmgang/engine/registry.hpp"
#include "rules/game.hpp"

namespace holmgang::steal_tower {

void add_to(Registry& registry) {
  registry.add_game<StealTower>();
  registry.add_agent<MarkovBot>("markov", "Takes whatever is nearest, and idles by chance");
  registry.add_agent<GreedyBot>("greedy", "Never idles, and plans whole trips");
  registry.add_agent<CasualBot>("casual", "A model of a person: reacts late and misjudges distances");
  registry.add_preset(StealTower::name, "easy",
                      "A markov bot that beats a model of a person in one duel of four");
  registry.add_preset(StealTower::name, "normal",
                      "A markov bot that beats a model of a person in half of its duels");
  registry.add_preset(StealTower::name, "hard",
                      "A markov bot that beats a model of a person in three duels of four");

  registry.add_benchmark(
      {"steal-tower",
       "markov, greedy, casual and markov",
       {.game = StealTower::name, .teams = {{"markov"}, {"greedy"}, {"casual"}, {"markov"}}}});
}

}  // namespace holmgang::steal_tower

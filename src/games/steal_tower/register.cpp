#include "games/steal_tower/register.hpp"

#include "games/steal_tower/bots/casual.hpp"
#include "games/steal_tower/bots/greedy.hpp"
#include "games/steal_tower/bots/markov.hpp"
#include "games/steal_tower/rules/game.hpp"
#include "holmgang/engine/registry.hpp"

namespace holmgang::steal_tower {

void add_to(Registry& registry) {
  registry.add_game<StealTower>();
  registry.add_agent<MarkovBot>("markov", "Takes whatever is nearest, and idles by chance");
  registry.add_agent<GreedyBot>("greedy", "Never idles, and plans whole trips");
  registry.add_agent<CasualBot>("casual", "A model of a person: reacts late and misjudges distances");
  for (const auto& [name, summary, idle_chance] :
       {std::array{"easy", "A markov bot that dawdles often", "0.35"},
        {"normal", "A markov bot that pauses now and then", "0.1"},
        {"hard", "A markov bot that never dawdles", "0"}}) {
    registry.add_preset(StealTower::name, name, summary, {"markov", {{"idle_chance", idle_chance}}});
  }

  registry.add_benchmark(
      {"steal-tower",
       "markov, greedy, casual and markov",
       {.game = StealTower::name, .teams = {{"markov"}, {"greedy"}, {"casual"}, {"markov"}}}});
}

}  // namespace holmgang::steal_tower

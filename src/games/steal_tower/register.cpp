#include "games/steal_tower/register.hpp"

#include "games/presets.hpp"
#include "games/steal_tower/bots/casual.hpp"
#include "games/steal_tower/bots/greedy.hpp"
#include "games/steal_tower/bots/markov.hpp"
#include "games/steal_tower/rules/game.hpp"
#include "holmgang/engine/registry.hpp"
#include "steal_tower_presets.hpp"

namespace holmgang::steal_tower {

void add_to(Registry& registry) {
  registry.add_game<StealTower>();
  registry.add_agent<MarkovBot>("markov", "Takes whatever is nearest, and idles by chance");
  registry.add_agent<GreedyBot>("greedy", "Never idles, and plans whole trips");
  registry.add_agent<CasualBot>("casual", "A model of a person: reacts late and misjudges distances");
  const auto add_difficulty = [&](const char* name, const char* summary) {
    add_balanced_preset(registry, StealTower::name, steal_tower_presets, name, summary);
  };
  add_difficulty("easy", "A markov bot that wins a quarter of its duels with casual");
  add_difficulty("normal", "A markov bot that wins half of its duels with casual");
  add_difficulty("hard", "A markov bot that wins three quarters of its duels with casual");

  registry.add_benchmark(
      {"steal-tower",
       "markov, greedy, casual and markov",
       {.game = StealTower::name, .teams = {{"markov"}, {"greedy"}, {"casual"}, {"markov"}}}});
}

}  // namespace holmgang::steal_tower

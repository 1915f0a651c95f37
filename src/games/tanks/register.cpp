#include "games/tanks/register.hpp"

#include "games/tanks/bots/random.hpp"
#include "games/tanks/bots/register.hpp"
#include "games/tanks/rules/game.hpp"
#include "holmgang/engine/registry.hpp"

namespace holmgang::tanks {

void add_to(Registry& registry) {
  registry.add_game<Tanks>();
  registry.add_agent<RandomBot>("random", "Drives from one random point to the next, and fires blindly");
  registry.add_agent<IdleBot>("idle", "A parked tank");
  add_bots(registry);

  registry.add_benchmark(
      {"tanks", "ace against mixed enemies", {.game = Tanks::name, .teams = {{"ace"}, {"mixed"}}}});
}

}  // namespace holmgang::tanks

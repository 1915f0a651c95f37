#include "package.hpp"

#include "app/app.hpp"
#include "bots/random.hpp"
#include "bots/register.hpp"
#include "holmgang/engine/registry.hpp"
#include "rules/game.hpp"

namespace holmgang::tanks {

void add_to(Registry& registry) {
  registry.add_game<Tanks>();
  registry.add_agent<RandomBot>("random", "Drives from one random point to the next, and fires blindly");
  registry.add_agent<IdleBot>("idle", "A parked tank");
  add_bots(registry);
  registry.add_app(Tanks::name, app::make_app);

  registry.add_benchmark(
      {"tanks", "ace against mixed enemies", {.game = Tanks::name, .teams = {{"ace"}, {"mixed"}}}});
}

}  // namespace holmgang::tanks

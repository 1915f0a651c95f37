#include "package.hpp"

#include "bots/basic.hpp"
#include "bots/heuristic.hpp"
#include "bots/random.hpp"
#include "bots/tactician/tactician.hpp"
#include "holmgang/engine/registry.hpp"
#include "rules/game.hpp"

namespace holmgang::paintbol {

void add_to(Registry& registry) {
  registry.add_game<PaintBol>();
  registry.add_agent<RandomBot>("random", "Wanders, and attacks in a random way when it sees an enemy");
  registry.add_agent<BasicBot>("basic",
                               "Explores, chases, and shoots once the hit chance is good; never talks");
  registry.add_agent<HeuristicBot>("heuristic",
                                   "Remembers, listens, talks, groups up, sneaks, takes cover and dodges");
  registry.add_agent<TacticianBot>("tactician",
                                   "Holds good ground under a leader, overhears, shoots and hides");

  const MatchPlan plan{.game = PaintBol::name, .teams = {{"heuristic"}, {"basic"}}};
  registry.add_benchmark({"paintbol", "heuristic against basic", plan, Sensors::cheap});
  registry.add_benchmark({"paintbol-full-sensors",
                          "the same, with every seat reading every visible object each turn", plan,
                          Sensors::all});
}

}  // namespace holmgang::paintbol

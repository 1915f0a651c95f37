#include "matches.hpp"

#include "holmgang/built_ins.hpp"
#include "truffles.hpp"

namespace holmgang::test {

Registry all_games() {
  Registry registry = built_ins();
  truffles::add_to(registry);
  return registry;
}

MatchPlan truffle_plan(const std::string& agent, Seed seed) {
  return {.game = "truffles", .teams = {{agent}, {agent}, {agent}}, .seed = seed};
}

Match start(const Registry& registry, const MatchPlan& plan) {
  const MapGenerator& generator = registry.generator(registry.game(plan.game).default_map);
  return {registry, resolve(registry, plan), generator.generate({{"size", "100"}}, plan.seed)};
}

void step(Match& match, int ticks) {
  for (int i = 0; i < ticks; ++i) match.step();
}

void finish(Match& match) {
  while (!match.over()) match.step();
}

}  // namespace holmgang::test

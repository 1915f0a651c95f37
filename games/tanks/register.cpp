#include "package.hpp"

#include "app/app.hpp"
#include "bots/enemy.hpp"
#include "bots/learner.hpp"
#include "bots/pilot.hpp"
#include "bots/random.hpp"
#include "holmgang/engine/registry.hpp"
#include "rules/game.hpp"

namespace holmgang::tanks {

void add_to(Registry& registry) {
  registry.add_game<Tanks>();
  registry.add_agent<RandomBot>("random", "Drives from one random point to the next, and fires blindly");
  registry.add_agent<IdleBot>("idle", "A parked tank");
  const auto add_variant = [&](const char* name, const char* summary, const char* base,
                               const Settings& settings) {
    registry.add_preset(Api::name, name, summary, {base, settings});
  };
  registry.add_agent<EnemyBot>("beginner", "Waits at a post, and drives straight at whoever comes near");
  add_variant("intermediate", "Hunts across the map along A* paths, and aims well", "beginner",
              {{"level", "intermediate"}});
  add_variant("advanced", "The hardest: guards its post with homing missiles", "beginner",
              {{"level", "advanced"}});
  add_variant("mixed", "Beginners at first, and better tanks as its side gains experience", "beginner",
              {{"level", "mixed"}});
  registry.add_agent<LearnerBot>(
      "learner", "Learns which of the enemies' states to be in, in training or from fighting you",
      {{"level", "advanced"}});
  registry.add_agent<PilotBot>("ace", "A competent driver: fires from afar and keeps its distance");
  add_variant("casual", "A model of a person: reacts late, aims loosely and stands its ground", "ace",
              {{"reaction_time", "0.6"},
               {"aim_error", "3"},
               {"range", "26"},
               {"standoff", "0"},
               {"rest_below", "30"}});
  registry.add_preset(Api::name, "easy",
                      "An intermediate with wild aim: stops an ordinary driver one time in four");
  registry.add_preset(Api::name, "normal",
                      "An intermediate with poor aim: stops an ordinary driver half of the time");
  registry.add_preset(Api::name, "hard",
                      "An intermediate with fair aim: stops an ordinary driver three times in four");
  registry.add_app(Tanks::name, app::make_app);

  registry.add_benchmark(
      {"tanks", "ace against mixed enemies", {.game = Tanks::name, .teams = {{"ace"}, {"mixed"}}}});
}

}  // namespace holmgang::tanks

#include "games/tanks/bots/register.hpp"

#include "games/presets.hpp"
#include "games/tanks/bots/enemy.hpp"
#include "games/tanks/bots/learner.hpp"
#include "games/tanks/bots/pilot.hpp"
#include "holmgang/engine/registry.hpp"
#include "tanks_presets.hpp"

namespace holmgang::tanks {

void add_bots(Registry& registry) {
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
  const auto add_difficulty = [&](const char* name, const char* summary) {
    add_balanced_preset(registry, Api::name, tanks_presets, name, summary);
  };
  add_difficulty("easy", "An intermediate with wild aim: stops an ordinary driver one time in four");
  add_difficulty("normal", "An intermediate with poor aim: stops an ordinary driver half of the time");
  add_difficulty("hard", "An intermediate with fair aim: stops an ordinary driver three times in four");
}

}  // namespace holmgang::tanks

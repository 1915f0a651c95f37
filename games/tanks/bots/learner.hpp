#pragma once

#include "bots/behaviours.hpp"
#include "holmgang/ai/q_learning.hpp"
#include "holmgang/engine/registry.hpp"

namespace holmgang::tanks {

/// Chooses among the enemies' states by a table of what each is worth, where they follow fixed transitions.
struct LearnerBot {
  struct Parameters {
    Handicap handicap{.reaction_time = 0.4F, .aim_error = 3};
    std::optional<ai::QTable> table;
    bool learning = false;
    float curiosity = 0.1F;
    float discount = 0.95F;

    void fields(Fields& f);
  };
  struct Memory {
    ai::QMemory study{blank_table()};
    Crew crew;
    EnemyState state = EnemyState::stay;
    int turns_left = 0;  ///< Until the next decision.
    /// As of the last decision, whose reward is the change in them: what its tally is worth, and the metres
    /// that it is out of range.
    float merit = 0, gap = 0;

    void fields(Fields& f);
  };

  Parameters parameters;
  Memory memory;

  static ai::QTable blank_table();
  static TrainingPlan training();
  void act(Player& me);
  void finish(Player& me);
};

}  // namespace holmgang::tanks

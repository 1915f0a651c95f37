#pragma once

#include "bots/behaviours.hpp"
#include "holmgang/ai/q_learning.hpp"
#include "holmgang/engine/registry.hpp"

namespace holmgang::tanks {

inline constexpr int turns_per_decision = 10;

/// Chooses among the enemies' states by a table of what each is worth, where they follow fixed transitions.
struct LearnerBot {
  struct Parameters {
    Handicap handicap{.reaction_time = 0.4F, .aim_error = 3};
    std::optional<ai::QTable> table;
    bool learning = false;
    float curiosity = 0.1F;
    float discount = 0.95F;

    void fields(Fields& f) {
      handicap.fields(f);
      f("table", table).help("What it has learned: a file from `train`. Without one it chooses by lot");
      f("learning", learning)
          .help("Experiment and take lessons during a match. The table itself never changes");
      f("curiosity", curiosity)
          .range(0, 1)
          .help("While learning, the least chance that a decision is an experiment");
      f("discount", discount)
          .range(0, 0.99)
          .help("While learning, what a reward is worth one decision earlier");
    }
  };
  struct Memory {
    ai::QMemory study{blank_table()};
    Crew crew;
    EnemyState state = EnemyState::stay;
    int turns_left = 0;  ///< Until the next decision.
    /// As of the last decision, whose reward is the change in them: what its tally is worth, and the metres
    /// that it is out of range.
    float merit = 0, gap = 0;

    void fields(Fields& f) {
      study.fields(f);
      f("crew", crew).range(-largest_memory, largest_memory);
      f("state", state);
      f("turns_left", turns_left).range(0, turns_per_decision);
      f("merit", merit).range(-1e12, 1e12);
      f("gap", gap).range(-largest_memory, largest_memory);
    }
  };

  Parameters parameters;
  Memory memory;

  static ai::QTable blank_table();
  static TrainingPlan training();
  void act(Player& me);
  void finish(Player& me);
};

}  // namespace holmgang::tanks

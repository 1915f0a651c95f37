#pragma once

#include "bots/behaviours.hpp"
#include "holmgang/ai/state_machine.hpp"

namespace holmgang::tanks {

inline constexpr int turns_per_toss = ticks_per_second / ticks_per_turn;

/// Follows the table of transitions. Which states it has depends on the level of its present tank.
struct EnemyBot {
  /// What is not set follows the level.
  struct Parameters {
    std::optional<float> reaction_time, aim_error, find_range;

    void fields(Fields& f) {
      f("reaction_time", reaction_time)
          .range(0, 10)
          .unit("s")
          .help("Delay before it fires at a new target; by default 2, 0.6 or 0.4, by level");
      f("aim_error", aim_error)
          .range(0, 45)
          .unit("degrees")
          .help("Standard deviation of its shells' bearings; by default 12, 5 or 3, by level");
      f("find_range", find_range)
          .range(0, 10000)
          .unit("m")
          .help("Within which it follows a path to a foe; by default 500 if intermediate, 50 if advanced");
    }
  };
  struct Memory {
    ai::MachineMemory<EnemyState> machine;
    Crew crew;
    int turns_since_toss = 0;

    void fields(Fields& f) {
      f("machine", machine).range(-largest_memory, largest_memory);
      f("crew", crew).range(-largest_memory, largest_memory);
      f("turns_since_toss", turns_since_toss).range(0, turns_per_toss);
    }
  };

  Parameters parameters;
  Memory memory;

  void act(Player& me);
};

}  // namespace holmgang::tanks

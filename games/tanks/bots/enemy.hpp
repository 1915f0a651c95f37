#pragma once

#include "bots/behaviours.hpp"
#include "holmgang/ai/state_machine.hpp"

namespace holmgang::tanks {

/// Follows the table of transitions. Which states it has depends on the level of its present tank.
struct EnemyBot {
  /// What is not set follows the level.
  struct Parameters {
    std::optional<float> reaction_time, aim_error, find_range;

    void fields(Fields& f);
  };
  struct Memory {
    ai::MachineMemory<EnemyState> machine;
    Crew crew;
    int turns_since_toss = 0;

    void fields(Fields& f);
  };

  Parameters parameters;
  Memory memory;

  void act(Player& me);
};

}  // namespace holmgang::tanks

#pragma once

#include "games/tanks/bots/behaviours.hpp"
#include "holmgang/ai/state_machine.hpp"

namespace holmgang::tanks {

/// Follows the table of transitions. Which states it has depends on the level of its present tank.
struct EnemyBot {
  struct Parameters {
    Handicap handicap{.reaction_time = 0.8F, .aim_error = 4};
    std::optional<float> find_range;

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

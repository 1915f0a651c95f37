#pragma once

#include "holmgang/encoding/team_rewards.hpp"

namespace holmgang::tanks {

struct EncoderOptions {
  int turns_per_step = 2;
  int rays = 16;
  int foe_slots = 3, ally_slots = 2, shell_slots = 3, missile_slots = 1;
  double reward_damage_dealt = 0.1, reward_damage_taken = -0.1, reward_kill = 0;
  TeamRewards team;

  void fields(Fields& f);
};

}  // namespace holmgang::tanks

#pragma once

#include "holmgang/encoding/team_rewards.hpp"
#include "holmgang/steal_tower/rules.hpp"

namespace holmgang::steal_tower {

struct EncoderOptions {
  int turns_per_step = 2;
  int log_slots = 4, rival_slots = most_builders - 1;
  double reward_stock = 1, reward_rival_stock = -1, reward_load = 0;
  TeamRewards team;

  void fields(Fields& f);
};

}  // namespace holmgang::steal_tower

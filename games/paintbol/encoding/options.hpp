#pragma once

#include "holmgang/encoding/team_rewards.hpp"

namespace holmgang::paintbol {

struct EncoderOptions {
  int rays = 16;
  int enemy_slots = 3, ally_slots = 2, noise_slots = 4, report_slots = 2;
  bool noise_shortcuts = false;
  bool objectives = true;  ///< An encoder switches it off in a deathmatch.
  double reward_points = 1, reward_enemy_points = -1;
  double reward_life_taken = 0, reward_life_lost = 0;
  TeamRewards team;
  bool symbols_only = false;
  bool cover = false;
  double reward_prospects = 0, reward_capture = 0, reward_shot = 0;

  void fields(Fields& f);
};

}  // namespace holmgang::paintbol

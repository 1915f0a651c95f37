#pragma once

#include "holmgang/paintbol/player.hpp"

namespace holmgang::paintbol {

struct RandomBot {
  static void act(Player& me);
};

}  // namespace holmgang::paintbol

#pragma once

#include "holmgang/tanks/player.hpp"

namespace holmgang::tanks {

struct RandomBot {
  static void act(Player& me);
};

struct IdleBot {
  static void act(Player& me) { me.report("parked"); }
};

}  // namespace holmgang::tanks

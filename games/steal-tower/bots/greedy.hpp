#pragma once

#include "holmgang/steal_tower/player.hpp"

namespace holmgang::steal_tower {

/// Plans the trip home that brings the most logs for each second, and plans again after each stop, when its
/// next stop has nothing left, and when a warehouse opens.
struct GreedyBot {
  struct Parameters {
    float spite = 1;

    void fields(Fields& f);
  };
  struct Memory {
    std::optional<Site> next_stop;
    float left_home = 0;
    int deeds = 0;
    int open_warehouses = 0;

    void fields(Fields& f);
  };

  Parameters parameters;
  Memory memory;

  void act(Player& me);
  static void finish(Player& me) { me.report(me.won() ? "Win" : "Lose"); }
};

}  // namespace holmgang::steal_tower

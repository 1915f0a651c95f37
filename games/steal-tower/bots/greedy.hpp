#pragma once

#include "holmgang/steal_tower/player.hpp"

namespace holmgang::steal_tower {

/// Plans the trip home that brings the most logs for each second, and plans again after each stop, when its
/// next stop has nothing left, and when a warehouse opens.
struct GreedyBot {
  struct Parameters {
    float spite = 1;

    void fields(Fields& f) {
      f("spite", spite)
          .range(0, 1000)
          .help("What a rival's loss is worth beside its own gain; at 1000 it steals whenever it can");
    }
  };
  struct Memory {
    std::optional<Site> next_stop;
    float left_home = 0;
    int deeds = 0;
    int open_warehouses = 0;

    void fields(Fields& f) {
      f("next_stop", next_stop);
      f("left_home", left_home);
      f("deeds", deeds);
      f("open_warehouses", open_warehouses);
    }
  };

  Parameters parameters;
  Memory memory;

  void act(Player& me);
  static void finish(Player& me) { me.report(me.won() ? "Win" : "Lose"); }
};

}  // namespace holmgang::steal_tower

#pragma once

#include "holmgang/steal_tower/player.hpp"

namespace holmgang::steal_tower {

/// Stands in for a person. It is a guess at how people play, and was not fitted to any.
struct CasualBot {
  struct Parameters {
    float reaction_time = 0.6F;
    float misjudgement = 0.35F;

    void fields(Fields& f);
  };
  struct Memory {
    std::optional<Site> target;
    std::optional<float> decides_at;
    int deeds = 0;

    void fields(Fields& f);
  };

  Parameters parameters;
  Memory memory;

  void act(Player& me);
  static void finish(Player& me) { me.report(me.won() ? "Win" : "Lose"); }
};

}  // namespace holmgang::steal_tower

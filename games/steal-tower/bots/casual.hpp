#pragma once

#include "holmgang/steal_tower/player.hpp"

namespace holmgang::steal_tower {

/// Stands in for a person. It is a guess at how people play, and was not fitted to any.
struct CasualBot {
  struct Parameters {
    float reaction_time = 0.6F;
    float misjudgement = 0.35F;

    void fields(Fields& f) {
      f("reaction_time", reaction_time).range(0, 10).unit("s").help("Mean delay before it heeds a change");
      f("misjudgement", misjudgement).range(0, 3).help("Relative error with which it judges distances");
    }
  };
  struct Memory {
    std::optional<Site> target;
    std::optional<float> decides_at;
    int deeds = 0;

    void fields(Fields& f) {
      f("target", target);
      f("decides_at", decides_at);
      f("deeds", deeds);
    }
  };

  Parameters parameters;
  Memory memory;

  void act(Player& me);
  static void finish(Player& me) { me.report(me.won() ? "Win" : "Lose"); }
};

}  // namespace holmgang::steal_tower

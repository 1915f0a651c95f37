#pragma once

#include "bots/common.hpp"

namespace holmgang::tanks {

/// Drives the player's tank. The defaults are `ace`; `casual` is the same with worse habits.
struct PilotBot {
  struct Parameters {
    Handicap handicap{.reaction_time = 0.25F, .aim_error = 1.2F};
    float range = 34;
    float standoff = 26;
    int rest_below = 50;

    void fields(Fields& f);
  };
  struct Memory {
    Seat target = -1;
    int target_life = 0;
    std::optional<float> decides_at;
    bool firing = false;
    Gunner gunner;
    Driver driver;

    void fields(Fields& f);
  };

  Parameters parameters;
  Memory memory;

  void act(Player& me);

 private:
  /// Null while it has yet to notice that its target is gone, or has none.
  const SeenTank* choose_target(Player& me);
};

}  // namespace holmgang::tanks

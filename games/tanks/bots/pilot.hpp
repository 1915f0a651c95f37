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

    void fields(Fields& f) {
      handicap.fields(f);
      f("range", range).range(5, 1000).unit("m").help("From which it opens fire, if its shells fly that far");
      f("standoff", standoff).range(0, 1000).unit("m").help("It backs away from a target that is nearer");
      f("rest_below", rest_below)
          .range(0, 100)
          .unit("%")
          .help("With less health it waits, if it has the time");
    }
  };
  struct Memory {
    Seat target = -1;
    int target_life = 0;
    std::optional<float> decides_at;
    bool firing = false;
    Gunner gunner;
    Driver driver;

    void fields(Fields& f) {
      f("target", target);
      f("target_life", target_life);
      f("decides_at", decides_at);
      f("firing", firing);
      f("gunner", gunner);
      f("driver", driver).range(-largest_memory, largest_memory);
    }
  };

  Parameters parameters;
  Memory memory;

  void act(Player& me);

 private:
  /// Null while it has yet to notice that its target is gone, or has none.
  const SeenTank* choose_target(Player& me);
};

}  // namespace holmgang::tanks

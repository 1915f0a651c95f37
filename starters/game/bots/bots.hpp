#pragma once

#include <holmgang/my_game/player.hpp>

// A bot sees only what `me` shows, as any other agent does.
namespace holmgang::my_game {

struct RandomBot {
  static void act(Player& me) {
    me.report("wander");  // Names the state in replays.
    if (me.observation().can_dig) me.order(Dig{});
    if (me.observation().moving) return;
    const Vec2 size = me.briefing().map_size;
    const float x = me.random().uniform(0, size.x);
    const float z = me.random().uniform(0, size.y);
    me.order(MoveTo{x, z});
  }
};

struct GreedyBot {
  struct Parameters {
    float idleness = 0;

    void fields(Fields& f) {
      f("idleness", idleness).range(0, 1).help("The share of turns that it stands still");
    }
  } parameters;

  void act(Player& me) const {
    const Observation& seen = me.observation();
    if (me.random().chance(parameters.idleness)) {
      me.report("idle");
      me.order(Stop{});
    } else if (seen.can_dig || seen.gems.empty()) {
      RandomBot::act(me);
    } else {
      me.report("fetch");
      me.order(MoveTo{seen.gems.front().position.x, seen.gems.front().position.z});
    }
  }
};

}  // namespace holmgang::my_game

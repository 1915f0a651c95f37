#include "bots/random.hpp"

namespace holmgang::tanks {

void RandomBot::act(Player& me) {
  me.report("wander");
  if (!me.moving()) {
    const float x = me.random().uniform(0, me.briefing().map_size.x);
    me.move_to({x, 0, me.random().uniform(0, me.briefing().map_size.y)});
  }
  if (me.loaded() && me.random().chance(0.2F)) me.fire();
  if (me.can_launch() && me.random().chance(0.01F)) me.launch();
}

}  // namespace holmgang::tanks

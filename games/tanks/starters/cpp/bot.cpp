// A Tanks' Assault agent for any seat, in both modes. holmgang builds this folder whenever a match names it.
// The result, build/bot, has every holmgang command and plays this agent in-process, which is fastest and
// suits a debugger:
//
//   build/bot match tanks @NAME@ beginner

#include <cmath>
#include <holmgang/built_ins.hpp>
#include <holmgang/cli.hpp>
#include <holmgang/tanks/player.hpp>

using namespace holmgang;
using namespace holmgang::tanks;

struct Bot {
  // Set these with `:reach=15` after the agent's name.
  struct Parameters {
    float reach = 25;
    void fields(Fields& f) { f("reach", reach).range(5, 100).unit("m").help("How near it drives to shoot"); }
  } parameters;

  /// Called ten times a game second. <holmgang/tanks/player.hpp> has all that `me` can see and do.
  void act(Player& me) {
    const SeenTank* foe = me.nearest_foe();
    if (foe == nullptr) {
      me.report("wait");  // Reports and drawings go into the replay.
      me.stop();          // An order to drive lasts until the next one.
    } else if (me.distance_to(*foe) > parameters.reach || !me.line_to(foe->position).clear) {
      me.report("hunt");
      me.move_to(foe->position);
    } else {
      me.report("attack");
      const float aim = me.lead(*foe);  // The gun points where the hull does.
      me.head(aim);
      if (me.loaded() && std::abs(wrap_degrees(aim - me.facing())) < 3) me.fire();
      if (me.can_launch()) me.launch(foe->seat);
    }
  }
};

int main(int argc, char** argv) {
  Registry registry = built_ins();
  registry.add_agent<Bot>("@NAME@", "Drives at the nearest foe, and shoots once the line is clear");
  return run_cli(registry, argc, argv);
}

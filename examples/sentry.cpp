// A PaintBol agent in a program of its own, which has every holmgang command:
//
//   sentry match paintbol sentry:patience=0.7 random

#include <holmgang/built_ins.hpp>
#include <holmgang/cli.hpp>
#include <holmgang/paintbol/player.hpp>

using namespace holmgang;
using namespace holmgang::paintbol;

/// Walks to the middle of the map, keeps watch there, and shoots when it is likely to hit.
struct Sentry {
  struct Parameters {
    float patience = 0.5F;
    void fields(Fields& f) { f("patience", patience).range(0, 1).help("The hit chance that it waits for"); }
  } parameters;

  struct Memory {
    bool on_its_way = false;
    void fields(Fields& f) { f("on_its_way", on_its_way); }
  } memory;

  void act(Player& me) {
    if (!me.playing()) {
      memory = {};
    } else if (const auto enemy = me.nearest_enemy()) {
      me.report("fight");
      me.stop();
      me.aim(*enemy, BodyPart::chest);
      const HitChance shot = me.hit_chance(*enemy).value_or(HitChance{});
      if (me.cooldown() == 0 && shot.clear && shot.chance >= parameters.patience) me.shoot();
      memory.on_its_way = false;
    } else if (!memory.on_its_way) {
      me.report("advance");
      me.move_to(at_height(me.map_size() / 2.F, 0), Pace::walk);
      memory.on_its_way = true;
    } else if (!me.moving()) {
      me.report("watch");
      me.look(me.noises().empty() ? me.facing() + 60 : me.noises().front().direction);
    }
  }
};

int main(int argc, char** argv) {
  Registry registry = built_ins();
  registry.add_agent<Sentry>("sentry", "Holds the middle of the map");
  return run_cli(registry, argc, argv);
}

// A PaintBol agent. holmgang builds this folder whenever a match names it. The result, build/bot, has every
// holmgang command and plays this agent in-process, which is fastest and suits a debugger:
//
//   build/bot match paintbol @NAME@ basic

#include <holmgang/built_ins.hpp>
#include <holmgang/cli.hpp>
#include <holmgang/paintbol/player.hpp>

using namespace holmgang;
using namespace holmgang::paintbol;

/// Each player of the team has its own copy.
struct Bot {
  // Set these with `:patience=0.5` after the agent's name.
  struct Parameters {
    float patience = 0.2F;
    void fields(Fields& f) { f("patience", patience).range(0, 1).help("The hit chance that it waits for"); }
  } parameters;

  /// Called twice a game second. <holmgang/paintbol/player.hpp> has all that `me` can sense and do.
  void act(Player& me) {
    if (!me.playing()) return;  // It was hit, and waits to come back.

    if (const auto enemy = me.nearest_enemy()) {
      fight(me, *enemy);
    } else if (!me.moving()) {
      roam(me);
    }
  }

  void fight(Player& me, const SeenPlayer& enemy) {
    me.report("fight");  // Reports and drawings go into the replay.
    me.draw(DrawLine{me.position(), enemy.position, Ink::red});
    const HitChance shot = me.hit_chance(enemy).value_or(HitChance{});
    me.aim(enemy);
    if (shot.clear && shot.chance >= parameters.patience) {
      me.stop();
      if (me.cooldown() == 0) me.shoot();
    } else {
      me.move_to(enemy.position);
    }
  }

  void roam(Player& me) {
    me.report("roam");
    // With `me.random()`, the same seed gives the same match.
    const float x = me.random().uniform(0.25F, 0.75F) * me.map_size().x;
    const float z = me.random().uniform(0.25F, 0.75F) * me.map_size().y;
    me.move_to({x, 0, z});
  }
};

int main(int argc, char** argv) {
  Registry registry = built_ins();
  registry.add_agent<Bot>("@NAME@", "Roams the middle of the map, and shoots what it sees");
  return run_cli(registry, argc, argv);
}

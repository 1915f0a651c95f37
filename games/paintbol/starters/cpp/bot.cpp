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

  /// What lasts between turns goes here, so that it is saved with the match.
  struct Memory {
    int goal = -1;
    void fields(Fields& f) { f("goal", goal).help("The id of the site that it makes for"); }
  } memory;

  /// Called twice a game second. <holmgang/paintbol/player.hpp> has all that `me` can sense and do.
  void act(Player& me) {
    if (!me.playing()) return;  // It was hit, and waits to come back.

    if (!me.sites().empty()) choose_site(me);  // A team mode: see docs/team-modes.md.
    if (const auto enemy = me.nearest_enemy(); enemy && !me.carries_flag()) {
      fight(me, *enemy);
    } else if (!me.sites().empty()) {
      me.report("objective");
      me.move_to(me.sites().at(memory.goal).position, Pace::run);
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

  void choose_site(Player& me) {
    const int sites = static_cast<int>(me.sites().size());
    int& goal = memory.goal;
    if (goal < 0) goal = me.id() / 2 % sites;
    if (me.rules().mode == Mode::flag) {  // Each stand has its team's number.
      goal = static_cast<int>(me.carries_flag() ? me.team() : other_than(me.team()));
    } else if (me.rules().mode == Mode::zones) {
      for (const SiteState& seen : me.seen_sites()) {
        if (seen.site == goal && seen.owner == me.team()) goal = (goal + 1) % sites;
      }
    } else if (!me.targets().empty()) {  // Only the captain knows what scores. Enemies hear this too.
      goal = me.targets().front();
      const Communicate order{me.rules().talk_range, {Order{me.team(), goal}}};
      if (me.can(order)) me.order(order);
    } else {
      for (const Message& message : me.messages()) {
        for (const Item& item : message.items) {
          if (const auto* order = std::get_if<Order>(&item); order && message.from_captain)
            goal = order->site;
        }
      }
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

// A Steal Tower agent. holmgang builds this folder whenever a match names it. The result, build/bot, has
// every holmgang command and plays this agent in-process, which is fastest and suits a debugger:
//
//   build/bot match steal-tower @NAME@ casual

#include <holmgang/built_ins.hpp>
#include <holmgang/cli.hpp>
#include <holmgang/steal_tower/player.hpp>

using namespace holmgang;
using namespace holmgang::steal_tower;

struct Bot {
  // Set these with `:steals=false` after the agent's name.
  struct Parameters {
    bool steals = true;
    void fields(Fields& f) { f("steals", steals).help("Whether it robs warehouses"); }
  } parameters;

  /// Called on every turn. <holmgang/steal_tower/player.hpp> has all that `me` can see and do.
  void act(Player& me) {
    // Picking up, stealing and unloading need no order: being there is enough.
    std::vector<Site> targets;
    if (parameters.steals) targets = me.open_warehouses();
    for (const Site& log : me.logs()) targets.push_back(log);

    const bool has_enough = me.full() || me.load() >= me.needed();
    const std::optional<Trip> trip = has_enough ? std::nullopt : me.nearest(targets);
    const Site& goal = trip ? trip->site : me.home();
    me.move_to(goal);

    // Reports and drawings go into the replay.
    me.report(trip ? "gather" : "deliver");
    me.draw(DrawLine{me.position(), goal.position, Ink::green});
  }
};

int main(int argc, char** argv) {
  Registry registry = built_ins();
  registry.add_agent<Bot>("@NAME@", "Fetches the nearest logs, and takes them home");
  return run_cli(registry, argc, argv);
}

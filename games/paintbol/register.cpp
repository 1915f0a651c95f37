#include "package.hpp"

#include "bots/basic.hpp"
#include "bots/commander/commander.hpp"
#include "bots/heuristic.hpp"
#include "bots/random.hpp"
#include "bots/tactician/tactician.hpp"
#include "bots/tricks.hpp"
#include "holmgang/engine/registry.hpp"
#include "rules/game.hpp"

namespace holmgang::paintbol {
namespace {

void add_tricks(Registry& registry) {
  registry.add_agent<CamperBot>("trick-camper", "A trick: crouches where it is, and shoots what it sees");
  registry.add_agent<TrickBot>("trick-rusher", "A trick: all five rush one site after another, or the flag");
  const auto add = [&](const char* name, const char* summary, Trick trick) {
    registry.add_preset(PaintBol::name, name, summary, {"trick-rusher", {{"trick", name_of(trick)}}});
  };
  add("trick-site-camper", "A trick: camps on the nearest sites", Trick::camp_on_sites);
  add("trick-lurker", "A trick: camps beside the nearest sites", Trick::camp_near_sites);
  add("trick-hunter", "A trick: roams the sites for hits, and ignores objectives", Trick::hunt);
  add("trick-base-camper", "A trick: camps outside the enemy's base", Trick::camp_at_base);
  add("trick-shouter", "A trick: camps on sites or rushes the flag, and shouts nonsense", Trick::shout);
}

}  // namespace

void add_to(Registry& registry) {
  registry.add_game<PaintBol>();
  registry.add_agent<RandomBot>("random", "Wanders, and attacks in a random way when it sees an enemy");
  registry.add_agent<BasicBot>("basic",
                               "Explores, chases, and shoots once the hit chance is good; never talks");
  registry.add_agent<HeuristicBot>("heuristic",
                                   "Remembers, listens, talks, groups up, sneaks, takes cover and dodges");
  registry.add_agent<TacticianBot>("tactician",
                                   "Holds good ground under a leader, overhears, shoots and hides");
  registry.add_agent<CommanderBot>(
      "commander", "Plays every mode, with roles, a chain of command, eavesdropping and decoys");
  registry.add_preset(PaintBol::name, "sergeant", "A commander that reacts late and never lies",
                      {"commander", {{"reaction_time", "0.4"}, {"aim_error", "0.5"}, {"lie", "false"}}});
  registry.add_preset(PaintBol::name, "recruit",
                      "A slow commander that plays alone, in silence and in the open",
                      {"commander",
                       {{"reaction_time", "1.2"},
                        {"aim_error", "1.5"},
                        {"talk", "false"},
                        {"teamwork", "false"},
                        {"terrain", "false"}}});
  add_tricks(registry);

  const MatchPlan plan{.game = PaintBol::name, .teams = {{"heuristic"}, {"basic"}}};
  registry.add_benchmark({"paintbol", "heuristic against basic", plan, Sensors::cheap});
  registry.add_benchmark({"paintbol-full-sensors",
                          "the same, with every seat reading every visible object each turn", plan,
                          Sensors::all});
  registry.add_benchmark(
      {"paintbol-commanders",
       "commander against itself, in the mode orders",
       {.game = PaintBol::name, .teams = {{"commander"}, {"commander"}}, .rules = {{"mode", "orders"}}}});
}

}  // namespace holmgang::paintbol

#include <algorithm>

#include "cli/hosting_options.hpp"
#include "cli/options.hpp"
#include "cli/serving.hpp"
#include "holmgang/detail/career.hpp"

namespace holmgang::cli {
namespace {

bool takes_teams(const GameEntry& game, const MatchPlan& plan, std::size_t teams) {
  const Instance rules = game.rules_with(plan.rules);
  try {
    game.layout(rules.ref().data, static_cast<int>(teams));
    return true;
  } catch (const InputError&) {
    return false;
  }
}

/// The menu chooses the enemy, the seat's options and the rules that make a battle.
bool suits_the_menu(const Invocation& invocation, const GameEntry& game, const MatchSpec& spec) {
  if (!game.career || !invocation.all("AGENT").empty() || !invocation.all("--option").empty() ||
      !spec.replay.empty())
    return false;
  return std::ranges::none_of(game.career->rules, [&](const Setting& fixed) {
    return std::ranges::count(spec.plan.rules, fixed.key, &Setting::key) > 0;
  });
}

int open_the_menu(const Invocation& invocation, const MatchSpec& spec) {
  server::BattleTerms terms{.rules = spec.plan.rules, .map = spec.map, .map_settings = spec.map_settings};
  if (invocation.has("--seed")) terms.seed = spec.plan.seed;
  return serve_app(invocation, server::data_folder(), [&](server::App& app) {
    app.set_terms(spec.plan.game, terms);
    return "#/games/" + percent_encoded(spec.plan.game);
  });
}

int take_a_seat(const Invocation& invocation) {
  MatchSpec spec{.plan = {.game = invocation.text("GAME"), .seed = seed_from(invocation)},
                 .replay = invocation.text("--replay")};
  const GameEntry& game = invocation.registry.game(spec.plan.game);
  apply_match_options(invocation, spec);
  if (suits_the_menu(invocation, game, spec)) return open_the_menu(invocation, spec);
  std::vector<AgentSpec>& teams = spec.plan.teams;
  for (const std::string& agent : invocation.all("AGENT")) teams.push_back(parse_agent(game, agent));
  if (teams.empty()) teams.push_back(parse_agent(game, game.default_opponent));
  if (takes_teams(game, spec.plan, teams.size() + 1)) teams.insert(teams.begin(), AgentSpec(teams.front()));

  AgentSpec person{.name = "person"};
  for (const std::string& option : invocation.all("--option"))
    person.settings.push_back(parse_setting(option, "--option"));
  spec.plan.seats.push_back({0, person});
  return serve_app(invocation, server::data_folder(),
                   [&](server::App& app) { return "#/match/" + app.add_match(spec) + "?seat=0"; });
}

}  // namespace

Command play_command() {
  return {"play", "Take seat 0 yourself, in the browser",
          with_serving_flags({{"GAME", "", "See `holmgang list games`", Count::one},
                              {"AGENT", "",
                               "One for each rival team. With one more than the game takes, the first gives "
                               "your teammates. With none, a game that has a menu of its own opens that",
                               Count::any},
                              {"--option", "KEY=VALUE",
                               "An option of your seat, such as class=thief (repeatable)", Count::any},
                              seed_flag(),
                              map_flag(),
                              set_flag("Set a rule, or with map.KEY a parameter of the map"),
                              config_flag(),
                              {"--replay", "FILE", "Record the match here; by default in your data folder"}}),
          "play paintbol heuristic basic", take_a_seat};
}

}  // namespace holmgang::cli

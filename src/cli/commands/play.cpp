#include <algorithm>

#include "cli/options.hpp"
#include "cli/serving.hpp"
#include "hosting/team_count.hpp"
#include "lab/card/card_plan.hpp"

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

/// The game's own screen, if it has one and the user has not asked for a single match.
std::optional<std::string> own_screen(const Invocation& invocation, const MatchSpec& spec, GameApp& app) {
  if (!invocation.all("AGENT").empty() || !invocation.all("--option").empty() || !spec.replay.empty())
    return std::nullopt;
  PlayOptions options{.rules = spec.plan.rules, .map = spec.map, .map_settings = spec.map_settings};
  if (invocation.has("--seed")) options.seed = spec.plan.seed;
  return app.on_play(options);
}

bool describes_a_match(const Invocation& invocation) {
  const std::array terms{"AGENT", "--option", "--seed", "--map", "--set", "--config", "--replay"};
  return std::ranges::any_of(terms, [&](const char* term) { return invocation.has(term); });
}

/// The game's usual one, unless its ladder for these rules has others, as for a mode with bots of its own.
std::string opponent_for(const Registry& registry, const GameEntry& game, const MatchSpec& spec) {
  const lab::Conditions conditions{
      .game = game.name,
      .rules = spec.plan.rules,
      .map = spec.map,
      .map_settings = spec.map_settings,
      .teams = std::max(2, fewest_teams(game, game.rules_with(spec.plan.rules)))};
  const std::vector<std::string> ladder = lab::card_plan_of(registry, conditions).ladder;
  const bool is_usual = ladder.empty() || std::ranges::count(ladder, game.default_opponent) > 0;
  return is_usual ? game.default_opponent : ladder[(ladder.size() - 1) / 2];
}

void fill_seats(const Invocation& invocation, const GameEntry& game, MatchSpec& spec) {
  MatchPlan& plan = spec.plan;
  std::vector<AgentSpec>& teams = plan.teams;
  for (const std::string& agent : invocation.all("AGENT")) teams.push_back(parse_agent(game, agent));
  if (teams.empty()) teams.push_back(parse_agent(game, opponent_for(invocation.registry, game, spec)));
  const int rivals = fewest_teams(game, game.rules_with(plan.rules)) - 1;
  if (std::ssize(teams) < rivals) teams.resize(rivals, teams.back());
  if (takes_teams(game, plan, teams.size() + 1)) teams.insert(teams.begin(), AgentSpec(teams.front()));

  AgentSpec person{.name = "person"};
  for (const std::string& option : invocation.all("--option"))
    person.settings.push_back(parse_setting(option, "--option"));
  plan.seats.push_back({0, person});
}

int take_a_seat(const Invocation& invocation) {
  MatchSpec spec{.plan = {.game = invocation.text("GAME"), .seed = seed_from(invocation)},
                 .replay = invocation.text("--replay")};
  const GameEntry& game = invocation.registry.game(spec.plan.game);
  apply_match_options(invocation, spec);
  return serve_app(invocation, server::data_folder(), [&](server::App& app) {
    if (const auto screen = own_screen(invocation, spec, app.game_app(game.name))) return *screen;
    if (!describes_a_match(invocation)) return "#/play/" + game.name;
    fill_seats(invocation, game, spec);
    return "#/match/" + app.add_match(spec) + "?seat=0";
  });
}

}  // namespace

Command play_command() {
  return {"play", "Take seat 0 yourself, in the browser",
          with_serving_flags({{"GAME", "", "See `holmgang list games`", Count::one},
                              {"AGENT", "",
                               "One for each rival team. With one more than the game takes, the first gives "
                               "your teammates. With no agent or setting, the game's set-up or menu opens",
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

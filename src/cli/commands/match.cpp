#include "cli/hosting_options.hpp"
#include "cli/options.hpp"
#include "cli/scoreboard.hpp"
#include "cli/task_options.hpp"
#include "hosting/run.hpp"
#include "hosting/task_maps.hpp"

namespace holmgang::cli {
namespace {

int play(const Invocation& invocation) {
  MatchSpec spec{.plan = {.game = invocation.text("GAME"), .seed = seed_from(invocation)},
                 .replay = invocation.text("--replay"),
                 .logs = invocation.text("--logs"),
                 .hosting = hosting_from(invocation)};
  const GameEntry& game = invocation.registry.game(spec.plan.game);
  apply_match_options(invocation, spec);
  for (const std::string& agent : invocation.all("AGENT"))
    spec.plan.teams.push_back(parse_agent(game, agent));
  for (const std::string& seat : invocation.all("--seat")) spec.plan.seats.push_back(parse_seat(game, seat));

  SharedMap map;
  if (const std::optional<Task> task = task_from(invocation)) {
    apply_task(invocation, *task, spec);
    map = test_map_for(invocation.registry, spec).map;
  }

  const MatchResult result = play_match(invocation.registry, spec, log_echo(invocation), map).result;
  print_result(invocation, result, spec.replay);
  return 0;
}

}  // namespace

Command match_command() {
  return {"match", "Play one match and print the scoreboard",
          with_hosting_flags(
              {{"GAME", "", "See `holmgang list games`", Count::one},
               {"AGENT", "", std::string("One for each team. ") + agent_help, Count::some},
               {"--seat", "N=AGENT", "Another agent for one seat, counted from 0 team by team (repeatable)",
                Count::any},
               task_flag(),
               seed_flag(),
               map_flag(),
               set_flag("Set a rule, or with map.KEY a parameter of the map"),
               config_flag(),
               {"--replay", "FILE", "Record the match"},
               logs_flag(),
               json_flag()}),
          "match paintbol heuristic basic --seed 7 --replay m.hreplay", play};
}

}  // namespace holmgang::cli

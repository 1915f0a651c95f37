#include <fmt/core.h>

#include "cli/fault_report.hpp"
#include "cli/hosting_options.hpp"
#include "cli/options.hpp"
#include "cli/output.hpp"
#include "cli/scoreboard.hpp"
#include "holmgang/core/limits.hpp"
#include "holmgang/core/text.hpp"

namespace holmgang::cli {
namespace {

SeatSpec parse_seat(const GameEntry& game, std::string_view text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos) throw InputError("--seat: expected N=AGENT, not " + in_quotes(text));
  return {static_cast<Seat>(whole_number("--seat", text.substr(0, equals), 0, limits::players - 1)),
          parse_agent(game, text.substr(equals + 1))};
}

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

  const MatchResult result = run(invocation.registry, spec, log_echo(invocation));
  if (invocation.has("--json")) {
    print_json(to_value(ref_to(result)));
  } else {
    print_scoreboard(result);
    if (!spec.replay.empty()) fmt::print("Replay: {}\n", printable(spec.replay));
  }
  std::fflush(stdout);
  warn_of_faults(result);
  if (!invocation.has("--show-logs") && spec.logs.empty()) mention_unseen_logs(result);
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
               seed_flag(),
               map_flag(),
               set_flag("Set a rule, or with map.KEY a parameter of the map"),
               config_flag(),
               {"--replay", "FILE", "Record the match"},
               {"--logs", "DIR", "Save what each agent prints, as seat-N.log"},
               json_flag()}),
          "match paintbol heuristic basic --seed 7 --replay m.hreplay", play};
}

}  // namespace holmgang::cli

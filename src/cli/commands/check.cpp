#include <fmt/core.h>

#include "cli/hosting_options.hpp"
#include "cli/options.hpp"
#include "cli/output.hpp"
#include "holmgang/core/text.hpp"
#include "hosting/checkup.hpp"
#include "hosting/team_count.hpp"

namespace holmgang::cli {
namespace {

std::string in_milliseconds(double seconds) {
  return fmt::format("{:.{}f} ms", 1000 * seconds, seconds < 0.001 ? 2 : seconds < 0.01 ? 1 : 0);
}

void print_times(const Checkup& checkup, const std::optional<Clocks>& clocks) {
  if (checkup.start_seconds) {
    fmt::print("It got ready in {} of CPU time{}.\n", in_milliseconds(*checkup.start_seconds),
               clocks ? fmt::format("; {} s are allowed", clocks->start_time) : "");
  }
  if (checkup.turns == 0) return;
  fmt::print("It played {} and asked {} {}.\n", counted(checkup.turns, "turn"), checkup.queries,
             checkup.queries == 1 ? "query" : "queries");
  fmt::print("A typical turn took {}, 99 in 100 at most {}, and the longest {}{}.\n",
             in_milliseconds(checkup.median_turn_seconds), in_milliseconds(checkup.slow_turn_seconds),
             in_milliseconds(checkup.longest_turn_seconds),
             clocks ? fmt::format("; {} are allowed", in_milliseconds(clocks->turn_time)) : "");
  if (checkup.turns_on_the_bank > 0)
    fmt::print("{} ran over and drew on the time bank.\n", counted(checkup.turns_on_the_bank, "turn"));
}

void print_problems(const Checkup& checkup) {
  if (checkup.timeouts > 0)
    fmt::print(
        "\n{} came too late and did nothing. The times above count those only until they were cut off.\n",
        counted(checkup.timeouts, "turn"));
  if (checkup.invalid_actions > 0) fmt::print("\nRefused and ignored:\n");
  for (const auto& [reason, example, first_turn, count] : checkup.complaints) {
    fmt::print("  {}, first in turn {}: {}\n", counted(count, "time"), first_turn, printable(reason));
    if (!example.empty()) fmt::print("    {}\n", printable(example.substr(0, 200)));
  }
  if (checkup.crashes > 0) {
    fmt::print("\nIt crashed in {} of {}: {}\n", checkup.crashes, counted(checkup.seats, "seat"),
               printable(checkup.error));
  } else if (!checkup.error.empty()) {
    fmt::print("\nIt did not end well: {}\n", printable(checkup.error));
  }
  print_log(stdout, checkup.log);
}

int check_agent(const Invocation& invocation) {
  MatchSpec spec{.plan = {.game = invocation.text("GAME"), .seed = seed_from(invocation)},
                 .hosting = hosting_from(invocation)};
  const GameEntry& game = invocation.registry.game(spec.plan.game);
  apply_match_options(invocation, spec);
  spec.plan.teams.push_back(parse_agent(game, invocation.text("AGENT")));
  for (const std::string& opponent : invocation.all("OPPONENT"))
    spec.plan.teams.push_back(parse_agent(game, opponent));
  if (!invocation.has("OPPONENT"))
    spec.plan.teams.push_back(game.agents.empty() ? spec.plan.teams.front()
                                                  : AgentSpec{game.default_opponent});
  const int teams = fewest_teams(game, game.rules_with(spec.plan.rules));
  if (std::ssize(spec.plan.teams) < teams) spec.plan.teams.resize(teams, spec.plan.teams.back());

  const Checkup checkup = examine(invocation.registry, spec, log_echo(invocation));
  if (invocation.has("--json")) {
    print_json(to_value(ref_to(checkup)));
  } else {
    fmt::print("{} played {} in {} against {}, with --seed {}.\n", printable(checkup.agent), game.name,
               counted(checkup.seats, "seat"), printable(checkup.opponent), checkup.seed);
    fmt::print("It was a {} ({}), with a score of {:g} to {:g}.\n", checkup.outcome, printable(checkup.end),
               checkup.score, checkup.opponent_score);
    print_times(checkup, spec.hosting.clocks);
    print_problems(checkup);
    fmt::print("\n{}\n", checkup.passed ? "No faults." : "The agent has faults.");
  }
  return checkup.passed ? 0 : 1;
}

}  // namespace

Command check_command() {
  return {"check", "Try an agent in one match, and report its score, faults and turn times",
          with_hosting_flags(
              {{"GAME", "", "See `holmgang list games`", Count::one},
               {"AGENT", "", agent_help, Count::one},
               {"OPPONENT", "", "One for each other team; by default a built-in agent", Count::any},
               seed_flag(),
               map_flag(),
               set_flag("Set a rule, or with map.KEY a parameter of the map"),
               config_flag(),
               json_flag()}),
          "check paintbol my_bot.py", check_agent};
}

}  // namespace holmgang::cli

#include "lab/balance/balance.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "cli/balance_files.hpp"
#include "cli/balance_table.hpp"
#include "cli/interruption.hpp"
#include "cli/lab_options.hpp"
#include "cli/lineup_options.hpp"
#include "cli/options.hpp"
#include "cli/output.hpp"
#include "cli/progress_bar.hpp"
#include "core/cell_number.hpp"
#include "holmgang/core/text.hpp"
#include "hosting/run.hpp"
#include "lab/balance/summary.hpp"

namespace holmgang::cli {
namespace {

namespace balancing = lab::balancing;

std::vector<double> win_targets_from(const Invocation& invocation) {
  const std::string list = invocation.text("--target");
  std::vector<double> targets;
  for (const std::string_view item : split(list, ',')) {
    const std::optional<CellNumber> number = cell_number(trimmed(item));
    if (!number || number->value <= 0 || number->value >= 1) {
      const bool has_decimal_comma = trimmed(item) == "0" && list.find(',') != std::string::npos;
      throw InputError("--target: expected win rates between 0 and 1, such as 0.25,0.5 or 40%, not " +
                       in_quotes(item) +
                       (has_decimal_comma ? "; commas part targets, so write 0.5 for a half" : ""));
    }
    if (std::ranges::any_of(targets, [&](double other) { return std::abs(other - number->value) < 1e-6; }))
      throw InputError("--target: " + in_quotes(item) + " is given twice");
    targets.push_back(number->value);
  }
  constexpr std::size_t most_targets = 20;
  if (targets.size() > most_targets)
    throw InputError(fmt::format("--target: at most {} at once", most_targets));
  return targets;
}

/// With all that was given, but for the seed, which the database may choose.
MatchSpec balanced_match_from(const Invocation& invocation, const lab::Conditions& conditions) {
  const GameEntry& game = invocation.registry.game(conditions.game);
  MatchPlan plan{game.name, {}, 0, conditions.rules};
  for (const std::string& agent : invocation.all("AGENT")) plan.teams.push_back(parse_agent(game, agent));
  if (plan.teams.size() < 2) throw InputError("name the agent, and then at least one opponent");
  return {plan, conditions.map, conditions.map_settings};
}

balancing::Request balance_request_from(const Invocation& invocation, const MatchSpec& match) {
  balancing::Request request{
      .plan = match.plan,
      .knobs = balancing::parse_knobs(invocation.registry, match, invocation.all("--tune"),
                                      invocation.has("--whole")),
      .targets = win_targets_from(invocation),
      .one_map = names_a_file(invocation.registry, match.map),
      .as_written = invocation.has("--as-written")};
  if (invocation.has("--role"))
    request.team = role_from(invocation, lab::checked_layout(invocation.registry, match.plan));
  if (invocation.has("--tolerance")) {
    const std::optional<CellNumber> number = cell_number(invocation.text("--tolerance"));
    if (!number || number->value < 0.005 || number->value > 0.25) {
      throw InputError("--tolerance: expected a number from 0.005 to 0.25, such as 0.05 or 5%, not " +
                       in_quotes(invocation.text("--tolerance")));
    }
    request.tolerance = number->value;
  }
  return request;
}

/// Programs are tried with values for the knobs, since they may need them.
lab::Lineup balance_lineup(const Invocation& invocation, lab::Conditions conditions,
                           const balancing::Knobs& knobs) {
  const MatchSpec start = turned({{.teams = {{}}, .rules = conditions.rules}}, knobs, point_along(knobs, 0));
  conditions.rules = start.plan.rules;
  return lineup_from(invocation, conditions, invocation.all("AGENT"), start.plan.teams.front().settings);
}

balancing::StoreSpec balance_store_from(const Invocation& invocation, const lab::Conditions& conditions,
                                        const balancing::Request& request, const lab::Lineup& lineup) {
  balancing::StoreSpec spec{.path = invocation.text("--db"),
                            .conditions = conditions,
                            .entrants = lineup.entrants(),
                            .question = {std::to_string(request.team)}};
  if (invocation.has("--seed")) spec.seed = seed_from(invocation);
  for (const balancing::Knob& knob : request.knobs) spec.question.push_back(knob.name);
  return spec;
}

/// The request's agents, in their snapshots.
balancing::Request in_snapshots(balancing::Request request, const lab::Lineup& lineup) {
  for (std::size_t i = 0; i < request.plan.teams.size(); ++i) {
    AgentSpec& team = request.plan.teams[i];
    const std::string name = std::exchange(team, lineup.entrants()[i].playing).name;
    team.name = name;
  }
  return request;
}

balancing::Findings search_balance(const Registry& registry, lab::Runner& runner,
                                   const balancing::Request& request, balancing::TrialStore& store) {
  const std::string file = store.path();
  const auto keep_up = [&] {
    InterruptionGuard::throw_if_noted();
    store.commit_if_due();
  };
  runner.set_heartbeat(keep_up);
  ProgressBar bar;
  bool has_played = false;
  const auto on_match = [&](std::int64_t played, std::int64_t expected, const char* stage) {
    keep_up();
    // Matches that are only looked up would spoil the guess at the time left.
    if (store.added() == 0) return;
    if (!std::exchange(has_played, true) && store.held() > 0)
      print_note(fmt::format("{} already holds {} matches of these agents", file, store.held()));
    bar.show(played, expected, stage);
  };
  try {
    balancing::Findings findings = balancing::balance(registry, runner, request, on_match, &store);
    store.commit();
    return findings;
  } catch (const std::exception& error) {
    if (dynamic_cast<const balancing::BrokenAgent*>(&error) != nullptr) store.forget_crashes();
    store.commit_if_possible();
    // Ctrl-C also reaches a runner's own processes, which may then fail first.
    const bool was_stopped = InterruptionGuard::noted();
    if (!was_stopped && (store.safe() == 0 || dynamic_cast<const InputError*>(&error) != nullptr)) throw;
    throw std::runtime_error(fmt::format("{}. {} matches are safe in {}; run the same command again to go on",
                                         was_stopped ? "stopped" : cause_of(error), store.safe(), file));
  }
}

/// Says whether every target was reached.
bool find_balance(const Invocation& invocation, std::optional<InterruptionGuard>& guard) {
  lab::Conditions conditions = conditions_from(invocation, Agents::own_in_snapshots);
  const MatchSpec match = balanced_match_from(invocation, conditions);
  conditions.teams = static_cast<int>(match.plan.teams.size());
  balancing::Request request = balance_request_from(invocation, match);
  BalanceFiles files(invocation, request);

  guard.emplace();
  const lab::Lineup lineup = balance_lineup(invocation, conditions, request.knobs);
  comment_on_lineup(invocation, lineup, lab::TournamentFormat::round_robin);
  conditions.snapshots = lineup.snapshots();
  files.prepare();
  balancing::TrialStore store(invocation.registry,
                              balance_store_from(invocation, conditions, request, lineup));
  request.plan.seed = store.seed();
  const balancing::Request playing = in_snapshots(request, lineup);
  const std::unique_ptr<lab::Runner> runner = runner_from(
      invocation, conditions, turned({playing.plan}, request.knobs, point_along(request.knobs, 0)).plan.teams,
      lineup.programs());
  for (const auto& [name, changed] : store.changes()) {
    print_note(fmt::format("{} has changed ({}), so its matches are played afresh", name,
                           changed.empty() ? "its parameters" : first_few(changed)));
  }

  balancing::Findings findings;
  try {
    findings = search_balance(invocation.registry, *runner, playing, store);
  } catch (const std::exception&) {
    keep_written_files(lineup, store.path());
    throw;
  }
  keep_written_files(lineup, store.path());

  files.spare_reached(findings);
  // Printed first, so that a file that cannot be written loses nothing.
  Value summary = summary_of(request, findings, balance_command_line(invocation, request.plan.seed));
  files.add_to(summary);
  summary.set("played_now", store.added());
  summary.set("database", store.path().string());
  invocation.has("--json") ? print_json(summary) : print_balance(request, findings);
  std::fflush(stdout);
  warn_of_balance_faults(findings);
  files.write(request, match, findings, summary);
  if (!invocation.has("--json")) {
    fmt::print("\nThe matches are kept in {}, {} of them new\n", printable(store.path().string()),
               store.added());
    files.print(request);
  }
  return std::ranges::all_of(findings.answers, &balancing::Answer::reached);
}

int run_balance(const Invocation& invocation) {
  bool reached = false;
  run_interruptibly([&](auto& guard) { reached = find_balance(invocation, guard); });
  return reached ? 0 : 1;
}

}  // namespace

Command balance_command() {
  return {"balance", "Tune numbers until an agent wins a chosen share; run it again to resume",
          with_lab_flags(
              {{"GAME", "", "See `holmgang list games`", Count::one},
               {"AGENT", "", std::string("The agent, then an opponent for each other team. ") + agent_help,
                Count::some},
               {"--tune", "KEY=LOW..HIGH",
                "A parameter or seat option of the first agent, a rule, or map.KEY. Several move together "
                "(repeatable)",
                Count::some},
               {"--target", "P[,P...]", "The first agent's win rates to aim for; a draw is half", Count::one},
               {"--tolerance", "P",
                "How near to each target; by default 0.03. Half of it takes four times as long"},
               {"--role", "TEAM",
                "The first agent's team, where teams have different roles; by default the first"},
               {"--whole", "", "Try only whole numbers, as a program's parameter may need"},
               {"--as-written", "",
                "Keep the directions of several ranges, even if they pull against each other"},
               {"-o,--output", "DIR",
                "Write a preset or configuration for each target, the JSON and a report page"},
               {"--names", "NAME[,NAME...]", "For those files, in the order of the targets"},
               {"--db", "FILE",
                "Where matches are kept; by default GAME-balance-XXXXXX.db, named after the settings"}}),
          "balance steal-tower markov casual --tune idle_chance=0..0.9 --target 0.25,0.5,0.75 -o ladder",
          run_balance};
}

}  // namespace holmgang::cli

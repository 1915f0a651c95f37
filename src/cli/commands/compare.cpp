#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "cli/chain_options.hpp"
#include "cli/fault_report.hpp"
#include "cli/lab_options.hpp"
#include "cli/options.hpp"
#include "cli/output.hpp"
#include "cli/progress_bar.hpp"
#include "cli/task_options.hpp"
#include "core/cell_number.hpp"
#include "engine/seating.hpp"
#include "holmgang/core/text.hpp"
#include "lab/stats/comparison.hpp"

namespace holmgang::cli {
namespace {

constexpr std::array compared_parts{"new", "old", "opponent"};

std::string compared_name(const AgentSpec& agent) { return agent.name.empty() ? agent.agent : agent.name; }

const char* verdict_name(lab::Verdict verdict) {
  constexpr std::array names{"undecided", "better", "not better"};
  return names.at(static_cast<std::size_t>(verdict));
}

std::string verdict_in_words(const lab::Sprt& test, lab::Verdict verdict) {
  const char* unit = test.model == lab::EloModel::logistic ? "Elo" : "normalized Elo";
  if (verdict == lab::Verdict::better)
    return fmt::format("The new agent's lead is more than {:g} {}.", test.elo0, unit);
  if (verdict == lab::Verdict::not_better)
    return fmt::format("The new agent's lead, if any, is less than {:g} {}.", test.elo1, unit);
  return "The cap was reached. Raise --matches, or move --elo0 and --elo1 further apart.";
}

/// "LLR 1.20 (-2.94 to 2.94)".
std::string llr_text(const lab::Sprt& test, double llr) {
  return fmt::format("LLR {:.2f} ({:.2f} to {:.2f})", llr, test.lower_bound(), test.upper_bound());
}

Value comparison_json(const lab::ComparisonPlan& plan, const lab::Comparison& comparison) {
  constexpr std::array designs{"swapped sides", "fixed roles", "common opponent"};
  Value::Object agents;
  for (std::size_t i = 0; i < plan.agents.size(); ++i) {
    const lab::AgentTally& tally = comparison.tallies[i];
    agents.push_back({compared_parts.at(i), Value::Object{{"name", compared_name(plan.agents[i])},
                                                          {"wins", tally.wins},
                                                          {"draws", tally.draws},
                                                          {"losses", tally.losses},
                                                          {"faulty_matches", tally.faulty_matches},
                                                          {"crashed_matches", tally.crashed_matches},
                                                          {"timeouts", tally.timeouts},
                                                          {"invalid_actions", tally.invalid_actions}}});
  }
  const lab::Rating rating = rate_new_agent(plan, comparison);
  const lab::Sprt& test = plan.test;
  return Value::Object{
      {"verdict", verdict_name(comparison.verdict)},
      {"llr", comparison.llr},
      {"matches", comparison.matches},
      {"elo", rating.elo},
      {"low", rating.low},
      {"high", rating.high},
      {"flag", rating.flag == lab::RatingFlag::none ? Value() : Value(flag_name(rating.flag))},
      {"pentanomial", Value::List(comparison.pairs.begin(), comparison.pairs.end())},
      {"design", designs.at(static_cast<std::size_t>(plan.design()))},
      {"seed", plan.seed},
      {"test", Value::Object{{"elo0", test.elo0},
                             {"elo1", test.elo1},
                             {"alpha", test.alpha},
                             {"beta", test.beta},
                             {"model", test.model == lab::EloModel::logistic ? "logistic" : "normalized"},
                             {"lower", test.lower_bound()},
                             {"upper", test.upper_bound()},
                             {"cap", plan.most_matches()}}},
      {"agents", agents}};
}

void print_comparison(const lab::ComparisonPlan& plan, const lab::Comparison& comparison) {
  std::vector<Row> rows{{"", "agent", "wins", "draws", "losses", "faulty matches"}};
  for (std::size_t i = 0; i < plan.agents.size(); ++i) {
    const lab::AgentTally& tally = comparison.tallies[i];
    rows.push_back({compared_parts.at(i), compared_name(plan.agents[i]), tally.wins, tally.draws,
                    tally.losses, tally.faulty_matches});
  }
  print_table(rows);

  const lab::Rating rating = rate_new_agent(plan, comparison);
  fmt::print("\nPairs by points, from 0 to 2: {}\n", fmt::join(comparison.pairs, ", "));
  if (comparison.pairs[2] * 2 == comparison.matches)
    fmt::print("Every pair was even: the two agents may be playing alike.\n");
  fmt::print("Lead: {:+} Elo, with a 95% interval of {:+} to {:+}", std::lround(rating.elo),
             std::lround(rating.low), std::lround(rating.high));
  if (rating.flag != lab::RatingFlag::none)
    fmt::print(" ({}, so trust only the {} end)", flag_name(rating.flag), rating.elo > 0 ? "low" : "high");
  fmt::print("\n{} after {} matches, seed {}\n\n", llr_text(plan.test, comparison.llr), comparison.matches,
             plan.seed);
  fmt::print("Verdict: {}. {}\n", verdict_name(comparison.verdict),
             verdict_in_words(plan.test, comparison.verdict));
}

/// On stderr, if any agent had faults.
void warn_of_compared_faults(const lab::ComparisonPlan& plan, const lab::Comparison& comparison) {
  std::fflush(stdout);
  for (std::size_t i = 0; i < plan.agents.size(); ++i) {
    const lab::AgentTally& tally = comparison.tallies[i];
    if (tally.faulty_matches == 0) continue;
    print_warning(fmt::format(
        "{} ({}) had faults in {} of {} matches: it crashed in {}, with {} and {} in all. They count as "
        "played.",
        in_quotes(compared_name(plan.agents[i])), compared_parts.at(i), tally.faulty_matches,
        tally.wins + tally.draws + tally.losses, tally.crashed_matches, counted(tally.timeouts, "timeout"),
        counted(tally.invalid_actions, "invalid action")));
  }
}

double hypothesis_from(const Invocation& invocation, const std::string& flag, double fallback, double most) {
  if (!invocation.has(flag)) return fallback;
  const std::optional<double> elo = parse_number(invocation.text(flag));
  if (!elo || std::abs(*elo) > most) {
    throw InputError(fmt::format("{}: expected Elo from {} to {}, not {}", flag, -most, most,
                                 in_quotes(invocation.text(flag))));
  }
  return *elo;
}

double error_rate_from(const Invocation& invocation, const std::string& flag, double fallback) {
  if (!invocation.has(flag)) return fallback;
  const std::optional<CellNumber> rate = cell_number(invocation.text(flag));
  if (!rate || rate->value < 1e-12 || rate->value >= 0.5) {
    throw InputError(fmt::format("{}: expected a chance above 0 and below 0.5, such as 0.05 or 5%, not {}",
                                 flag, in_quotes(invocation.text(flag))));
  }
  return rate->value;
}

lab::Sprt sprt_from(const Invocation& invocation) {
  lab::Sprt test;
  const std::string model = lower_case(invocation.text("--model"));
  if (model == "normalized" || model == "normalised") {
    test.model = lab::EloModel::normalized;
  } else if (invocation.has("--model") && model != "logistic") {
    throw InputError("--model: " +
                     unknown_name("model", model, std::vector<std::string>{"logistic", "normalized"}));
  }
  const double most =
      test.model == lab::EloModel::logistic ? lab::Sprt::most_logistic_elo : lab::Sprt::most_normalized_elo;
  test.elo0 = hypothesis_from(invocation, "--elo0", test.elo0, most);
  test.elo1 = hypothesis_from(invocation, "--elo1", test.elo1, most);
  if (test.elo1 <= test.elo0)
    throw InputError(fmt::format("--elo1 ({:g}) must be greater than --elo0 ({:g})", test.elo1, test.elo0));
  test.alpha = error_rate_from(invocation, "--alpha", test.alpha);
  test.beta = error_rate_from(invocation, "--beta", test.beta);
  return test;
}

/// Checks the rules and every agent's parameters on the way.
lab::ComparisonPlan comparison_from(const Invocation& invocation, const lab::Conditions& conditions) {
  lab::ComparisonPlan plan{.seed = seed_from(invocation), .test = sprt_from(invocation)};
  if (invocation.has("--matches"))
    plan.cap = whole_number("--matches", invocation.text("--matches"), 2, 1'000'000'000);
  const GameEntry& game = invocation.registry.game(conditions.game);
  const Layout layout = layout_of(invocation.registry, conditions);
  for (const char* argument : {"NEW", "OLD", "--against"}) {
    if (!invocation.has(argument)) continue;
    const AgentSpec agent = parse_agent(game, invocation.text(argument));
    resolve_team(game, agent);
    plan.agents.push_back(agent);
  }
  if (invocation.has("--role")) {
    if (layout.symmetric && !invocation.has("--against"))
      throw InputError("--role: the agents swap sides in this game, so it applies only with --against");
    plan.team = role_in_pair_from(invocation, layout);
  }
  if (plan.design() == lab::PairDesign::fixed_roles) {
    const int team = plan.team.value_or(0);
    print_warning(
        fmt::format("With --role, NEW always plays {} and OLD {}, so the verdict includes the role's "
                    "advantage. To compare them in one role, add --against OPPONENT.",
                    in_quotes(layout.teams.at(team)), in_quotes(layout.teams.at(1 - team))));
  }
  return plan;
}

int compare_two(const Invocation& invocation) {
  const lab::Conditions conditions = conditions_from(invocation);
  const lab::ComparisonPlan plan = comparison_from(invocation, conditions);
  const std::unique_ptr<lab::Runner> runner = runner_from(invocation, conditions, plan.agents);

  ProgressBar bar;
  const auto show_progress = [&](const lab::Comparison& so_far) {
    bar.show(so_far.matches, likely_matches(plan, so_far), "at a guess; " + llr_text(plan.test, so_far.llr));
  };
  const auto show_fault = [&](const MatchResult& result) {
    bar.erase();
    print_warning(fmt::format("faults in the match with --seed {}:", result.seed));
    warn_of_faults(result);
  };
  show_progress({});
  const lab::Comparison comparison = compare_agents(plan, *runner, {show_progress, show_fault});
  bar.erase();

  invocation.has("--json") ? print_json(comparison_json(plan, comparison))
                           : print_comparison(plan, comparison);
  warn_of_compared_faults(plan, comparison);
  return 0;
}

}  // namespace

Command compare_command() {
  return {
      "compare", "Play until it is clear whether one agent is better than another",
      with_lab_flags(
          {{"GAME", "", "See `holmgang list games`", Count::one},
           {"NEW", "", std::string("The agent on trial. ") + agent_help, Count::one},
           {"OLD", "", "The agent that it must beat", Count::one},
           task_flag(),
           {"--elo0", "X", "A lead that should give \"not better\"; by default 0"},
           {"--elo1", "Y", "A lead that should give \"better\"; by default 30"},
           {"--alpha", "P", "The chance of \"better\" at a lead of --elo0; by default 0.05"},
           {"--beta", "P", "The chance of \"not better\" at a lead of --elo1; by default 0.05"},
           {"--model",
            "logistic|normalized",
            "The kind of Elo in --elo0 and --elo1; by default logistic",
            Count::optional,
            {"logistic", "normalized"}},
           {"--matches", "N", "Stop undecided after so many; by default enough for nearly every test"},
           {"--against", "AGENT", "Let both play this opponent on the same seeds, instead of each other"},
           {"--role", "TEAM", "The only team that NEW plays, and with --against OLD too; by default both"}}),
      "compare steal-tower greedy markov --elo0 0 --elo1 50", compare_two};
}

}  // namespace holmgang::cli

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "cli/chain_options.hpp"
#include "cli/comparison_report.hpp"
#include "cli/fault_report.hpp"
#include "cli/hosting_options.hpp"
#include "cli/lab_options.hpp"
#include "cli/options.hpp"
#include "cli/output.hpp"
#include "cli/progress_bar.hpp"
#include "core/cell_number.hpp"
#include "holmgang/core/text.hpp"

namespace holmgang::cli {
namespace {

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
  Layout layout;
  for (const char* argument : {"NEW", "OLD", "--against"}) {
    if (!invocation.has(argument)) continue;
    const AgentSpec agent = parse_agent(invocation.registry.game(conditions.game), invocation.text(argument));
    layout = resolve(invocation.registry, plan_of(conditions, {.teams = {agent, agent}})).layout;
    plan.agents.push_back(agent);
  }
  if (invocation.has("--role")) {
    if (layout.symmetric && !invocation.has("--against"))
      throw InputError("--role: the agents swap sides in this game, so it applies only with --against");
    plan.team = role_from(invocation, layout);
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
  warn_of_faulty_agents(plan, comparison);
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

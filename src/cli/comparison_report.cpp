#include "cli/comparison_report.hpp"

#include <fmt/ranges.h>

#include <cmath>

#include "cli/chain_options.hpp"
#include "cli/output.hpp"
#include "holmgang/core/text.hpp"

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

}  // namespace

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

void warn_of_faulty_agents(const lab::ComparisonPlan& plan, const lab::Comparison& comparison) {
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

}  // namespace holmgang::cli

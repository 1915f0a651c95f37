#include <fmt/core.h>

#include <algorithm>

#include "cli/chain_options.hpp"
#include "cli/options.hpp"
#include "cli/output.hpp"
#include "holmgang/ai/chain_tuning.hpp"
#include "holmgang/core/files.hpp"

namespace holmgang::cli {
namespace {

std::pair<double, double> reach_of(const ai::ChainTuning& tuning) {
  return std::minmax({tuning.at_zero, tuning.at_half, tuning.at_one});
}

std::string verdict_on(const ai::MarkovChain& chain, const ai::TuningGoal& goal,
                       const ai::ChainTuning& tuning) {
  const std::string step = chain.name(goal.from) + " -> " + chain.name(goal.to);
  const std::string chance =
      fmt::format("the chance to end in {} from {}", chain.name(goal.absorb), chain.name(goal.start));
  const std::string outcome = tuning.value
                                  ? fmt::format("With {} at {}, {} is {}.", step, six_decimals(*tuning.value),
                                                chance, six_decimals(goal.target))
                                  : fmt::format("The target {} is out of reach.", six_decimals(goal.target));
  if (tuning.has_effect) {
    return fmt::format("{} As {} goes from 0 to 1, {} goes from {} to {}.", outcome, step,
                       tuning.value ? "it" : chance, six_decimals(tuning.at_zero),
                       six_decimals(tuning.at_one));
  }
  const std::string level = six_decimals(tuning.at_half);
  std::string exceptions;
  for (const auto& [end, there] : {std::pair{0, tuning.at_zero}, std::pair{1, tuning.at_one}}) {
    if (six_decimals(there) != level)
      exceptions += fmt::format(", except that it is {} at exactly {}", six_decimals(there), end);
  }
  return fmt::format("{} {} has no effect on {}, which stays {}{}.", outcome, step, chance, level,
                     exceptions);
}

void print_tuned_row(const ai::MarkovChain& chain, const ai::MarkovChain& tuned, const ai::TuningGoal& goal,
                     const ai::ChainTuning& tuning) {
  std::vector<Row> rows{{"", "before", "after"}};
  for (int to = 0; to < chain.size(); ++to) {
    const double before = chain.probability(goal.from, to);
    if (before == 0 && to != goal.to) continue;
    rows.push_back({chain.name(goal.from) + " -> " + chain.name(to), six_decimals(before),
                    six_decimals(tuned.probability(goal.from, to))});
  }
  rows.push_back(
      {"ends in " + chain.name(goal.absorb), six_decimals(tuning.present), six_decimals(goal.target)});
  fmt::print("\n");
  print_table(rows);
}

int tune_chain(const Invocation& invocation) {
  const std::string output = invocation.text("--output");
  if (!output.empty()) {
    check_distinct(invocation.text("CSV"), output);
    check_chain_output(output);
  }
  const ai::MarkovChain chain = chain_from(invocation);
  const auto state = [&](const char* flag) { return state_from(invocation, flag, chain); };
  const ai::TuningGoal goal{state("--start"), state("--from"), state("--to"), state("--absorb"),
                            share_from(invocation, "--target")};
  const ai::ChainTuning tuning = with_place(invocation.text("CSV"), [&] { return ai::tune(chain, goal); });

  std::optional<ai::MarkovChain> tuned;
  if (tuning.value) tuned = ai::with_probability(chain, goal.from, goal.to, *tuning.value);
  const bool written = tuned && !output.empty();
  if (written) write_file(output, tuned->to_csv());

  if (invocation.has("--json")) {
    print_json(Value::Object{{"states", list_json(chain.states())},
                             {"target", goal.target},
                             {"reached", tuned.has_value()},
                             {"value", number_or_null(tuning.value)},
                             {"row", tuned ? list_json(tuned->row(goal.from)) : Value()},
                             {"before", Value::Object{{"value", chain.probability(goal.from, goal.to)},
                                                      {"absorption", tuning.present}}},
                             {"reachable", Value::List{reach_of(tuning).first, reach_of(tuning).second}},
                             {"has_effect", tuning.has_effect},
                             {"verdict", verdict_on(chain, goal, tuning)},
                             {"file", written ? Value(output) : Value()}});
  } else {
    fmt::print("{}\n", verdict_on(chain, goal, tuning));
    if (tuned) print_tuned_row(chain, *tuned, goal, tuning);
    if (written) print_written(output, false);
  }
  return tuned ? 0 : 1;
}

}  // namespace

Command chain_tune_command() {
  return {
      "chain tune",
      "Find the probability of one transition that gives a wanted chance of absorption",
      {chain_argument(),
       start_flag(),
       {"--from", "STATE", "Where the transition starts; the rest of this row is rescaled", Count::one},
       {"--to", "STATE", "Where the transition leads", Count::one},
       {"--absorb", "STATE", "The absorbing state in question", Count::one},
       {"--target", "P", "The wanted chance to end there", Count::one},
       {"-o,--output", "FILE", "Write the tuned chain to this .csv file"},
       json_flag()},
      "chain tune examples/published_chain.csv --start Idle --from GoTo --to Lose --absorb Win --target 0.4",
      tune_chain};
}

}  // namespace holmgang::cli

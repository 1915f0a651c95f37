#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "ai/chain/state_names.hpp"
#include "ai/chain/walks.hpp"
#include "holmgang/ai/chain_analysis.hpp"
#include "holmgang/ai/chain_fit.hpp"
#include "holmgang/core/error.hpp"

namespace holmgang::ai {
namespace {

/// The commonest start comes first, since that is where a chain's file is taken to start. Those never left
/// come last.
std::vector<std::string> states_in(const std::vector<std::string>& names,
                                   std::span<const WalkSummary> walks) {
  std::map<std::string, bool> was_left;
  std::map<std::string, int> starts;
  for (const WalkSummary& walk : walks) {
    for (const WalkSummary::Visit& visit : walk.first_visits) was_left.try_emplace(names[visit.state]);
    check_state_count(was_left.size());
    for (const WalkSummary::Move& move : walk.moves) {
      if (move.from != move.to) was_left[names[move.from]] = true;
    }
    if (!walk.first_visits.empty()) ++starts[names[walk.first_visits.front().state]];
  }
  std::vector<std::string> states;
  for (const bool wanted : {true, false}) {
    for (const auto& [name, left] : was_left) {
      if (left == wanted) states.push_back(name);
    }
  }
  const auto first =
      std::ranges::max_element(states, {}, [&](const std::string& state) { return starts[state]; });
  std::rotate(states.begin(), first, first + 1);
  return states;
}

/// For each of `names` its place among `states`, or -1.
std::vector<int> numbers_of(const std::vector<std::string>& names, const std::vector<std::string>& states) {
  std::map<std::string_view, int> places;
  for (int state = 0; state < std::ssize(states); ++state) places[states[state]] = state;
  std::vector<int> numbers;
  numbers.reserve(names.size());
  for (const std::string& name : names) numbers.push_back(places.try_emplace(name, -1).first->second);
  return numbers;
}

std::vector<WalkSummary> summaries_of(std::span<const StateSequence> sequences, WalkSummariser& summariser) {
  std::vector<WalkSummary> walks;
  walks.reserve(sequences.size());
  for (const StateSequence& sequence : sequences) walks.push_back(summariser.summarise(sequence));
  return walks;
}

std::uint64_t total_count(const std::vector<std::uint64_t>& counts) {
  return std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
}

Distribution shares_of(const std::vector<std::uint64_t>& counts) {
  const auto total = static_cast<double>(std::max<std::uint64_t>(total_count(counts), 1));
  Distribution shares(counts.size());
  for (std::size_t i = 0; i < counts.size(); ++i) shares[i] = static_cast<double>(counts[i]) / total;
  return shares;
}

/// A walker with more memory than its state repeats itself within a sequence, so its steps tell less than
/// their number says. Each sequence is a cluster in the variance of a ratio.
std::vector<std::vector<float>> design_effects_of(const ChainFit& fit, const std::vector<int>& numbers,
                                                  std::span<const WalkSummary> walks) {
  const std::size_t size = fit.counts.size();
  std::vector<double> steps(size), clusters(size), squared_steps(size);
  for (std::size_t from = 0; from < size; ++from)
    steps[from] = static_cast<double>(total_count(fit.counts[from]));
  // Sums over sequences of k * k and k * n, where k of a sequence's n steps from a state went to another.
  std::map<std::pair<int, int>, std::pair<double, double>> sums;
  for (const WalkSummary& walk : walks) {
    std::map<int, double> left;
    for (const WalkSummary::Move& move : walk.moves)
      left[numbers[move.from]] += static_cast<double>(move.count);
    for (const auto& [from, n] : left) {
      ++clusters[from];
      squared_steps[from] += n * n;
    }
    for (const WalkSummary::Move& move : walk.moves) {
      const std::pair step(numbers[move.from], numbers[move.to]);
      const auto k = static_cast<double>(move.count);
      sums[step].first += k * k;
      sums[step].second += k * left[step.first];
    }
  }
  std::vector effects(size, std::vector(size, 1.F));
  for (const auto& [step, sum] : sums) {
    const auto [from, to] = step;
    const double share = static_cast<double>(fit.counts[from][to]) / steps[from];
    if (clusters[from] < 2 || share == 1) continue;
    const double residuals = sum.first - 2 * share * sum.second + share * share * squared_steps[from];
    const double effect =
        clusters[from] / (clusters[from] - 1) * residuals / (steps[from] * share * (1 - share));
    effects[from][to] = static_cast<float>(std::max(1.0, effect));
  }
  return effects;
}

WalkLengths lengths_predicted(const ChainFit& fit, double mean, double variance) {
  const MarkovChain& chain = fit.chain;
  // Quantiles that lie beyond a few seconds of stepping are left out.
  std::size_t step_cost = 50;
  for (int state = 0; state < chain.size(); ++state) step_cost += 2 + chain.transitions(state).size();
  const std::size_t most_steps = 2'000'000'000 / step_cost;

  WalkLengths lengths{mean, std::sqrt(variance)};
  Distribution now = fit.start;
  for (std::size_t steps = 0, level = 0; level < WalkLengths::levels.size() && steps < most_steps; ++steps) {
    double ended = 0;
    for (int state = 0; state < chain.size(); ++state) ended += chain.is_absorbing(state) ? now[state] : 0;
    while (level < WalkLengths::levels.size() && ended >= WalkLengths::levels[level] - 1e-12)
      lengths.quantiles[level++] = static_cast<double>(steps);
    now = chain.step(now);
  }
  return lengths;
}

WalkLengths lengths_observed(std::vector<double> steps) {
  std::ranges::sort(steps);
  const auto n = static_cast<double>(steps.size());
  WalkLengths lengths{std::accumulate(steps.begin(), steps.end(), 0.0) / n};
  double squares = 0;
  for (const double length : steps) squares += (length - lengths.mean) * (length - lengths.mean);
  lengths.deviation = std::sqrt(squares / std::max(n - 1, 1.0));
  for (std::size_t level = 0; level < WalkLengths::levels.size(); ++level)
    lengths.quantiles[level] =
        steps[static_cast<std::size_t>(std::ceil(WalkLengths::levels[level] * n - 1e-9)) - 1];
  return lengths;
}

}  // namespace

std::vector<Estimate> ChainFit::estimates(int from) const {
  const std::uint64_t steps = total_count(counts.at(from));
  std::vector<Estimate> row(chain.size());
  for (int to = 0; to < chain.size(); ++to) {
    const double effect = design_effects.empty() ? 1 : design_effects[from][to];
    row[to] = estimate_share(counts[from][to], steps, effect);
  }
  if (steps == 0) row[from].value = 1;
  return row;
}

ChainFit fit_chain(std::span<const StateSequence> sequences) {
  WalkSummariser summariser;
  const std::vector<WalkSummary> walks = summaries_of(sequences, summariser);
  return fit_chain(summariser.states(), walks);
}

ChainFit fit_chain(const std::vector<std::string>& names, std::span<const WalkSummary> walks) {
  if (std::ranges::all_of(walks, [](const WalkSummary& walk) { return walk.moves.empty(); }))
    throw InputError("there is no step from one state to the next to fit a chain to");
  const std::vector<std::string> states = states_in(names, walks);
  const std::vector<int> numbers = numbers_of(names, states);

  std::vector<std::uint64_t> starts(states.size());
  std::vector counts(states.size(), starts);
  for (const WalkSummary& walk : walks) {
    if (!walk.first_visits.empty()) ++starts[numbers[walk.first_visits.front().state]];
    for (const WalkSummary::Move& move : walk.moves)
      counts[numbers[move.from]][numbers[move.to]] += move.count;
  }
  std::vector<Distribution> rows(states.size());
  for (std::size_t state = 0; state < states.size(); ++state) {
    rows[state] = shares_of(counts[state]);
    if (total_count(counts[state]) == 0) rows[state][state] = 1;
  }
  ChainFit fit{MarkovChain(states, rows), shares_of(starts), std::move(counts)};
  fit.design_effects = design_effects_of(fit, numbers, walks);
  return fit;
}

FitCheck check_fit(const ChainFit& fit, std::span<const StateSequence> sequences) {
  WalkSummariser summariser;
  const std::vector<WalkSummary> walks = summaries_of(sequences, summariser);
  return check_fit(fit, summariser.states(), walks);
}

FitCheck check_fit(const ChainFit& fit, const std::vector<std::string>& names,
                   std::span<const WalkSummary> walks) {
  const MarkovChain& chain = fit.chain;
  const std::vector<int> numbers = numbers_of(names, chain.states());
  std::vector<std::uint64_t> absorbed_in(chain.size());
  std::vector<double> lengths;
  for (const WalkSummary& walk : walks) {
    for (const auto& [state, steps] : walk.first_visits) {
      if (numbers[state] < 0 || !chain.is_absorbing(numbers[state])) continue;
      ++absorbed_in[numbers[state]];
      lengths.push_back(static_cast<double>(steps));
      break;
    }
  }

  const ChainAnalysis exact = analyse(chain, fit.start);
  FitCheck check{.sequences = walks.size(), .unabsorbed = walks.size() - lengths.size()};
  for (int state = 0; state < chain.size(); ++state) {
    if (chain.is_absorbing(state))
      check.endings.push_back(
          {state, exact.absorption[state], estimate_share(absorbed_in[state], check.sequences)});
  }
  if (exact.mean_steps && exact.variance_steps)
    check.predicted_lengths = lengths_predicted(fit, *exact.mean_steps, *exact.variance_steps);
  if (!lengths.empty()) check.observed_lengths = lengths_observed(std::move(lengths));
  return check;
}

}  // namespace holmgang::ai

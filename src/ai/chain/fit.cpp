#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "ai/chain/state_names.hpp"
#include "holmgang/ai/chain_analysis.hpp"
#include "holmgang/ai/chain_fit.hpp"
#include "holmgang/core/error.hpp"

namespace holmgang::ai {
namespace {

/// The commonest start comes first, since that is where a chain's file is taken to start. Those never left
/// come last.
std::vector<std::string> states_in(std::span<const StateSequence> sequences) {
  std::map<std::string, bool> was_left;
  for (const StateSequence& sequence : sequences) {
    auto before = was_left.end();
    for (const std::string& text : sequence) {
      const auto state = was_left.try_emplace(state_name(text)).first;
      check_state_count(was_left.size());
      if (before != was_left.end() && before != state) before->second = true;
      before = state;
    }
  }
  std::vector<std::string> states;
  for (const bool wanted : {true, false}) {
    for (const auto& [name, left] : was_left) {
      if (left == wanted) states.push_back(name);
    }
  }
  std::map<std::string, int> starts;
  for (const StateSequence& sequence : sequences) {
    if (!sequence.empty()) ++starts[state_name(sequence.front())];
  }
  const auto first =
      std::ranges::max_element(states, {}, [&](const std::string& state) { return starts[state]; });
  std::rotate(states.begin(), first, first + 1);
  return states;
}

std::map<std::string, int> numbers_of(const std::vector<std::string>& states) {
  std::map<std::string, int> numbers;
  for (int state = 0; state < std::ssize(states); ++state) numbers[states[state]] = state;
  return numbers;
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
std::vector<std::vector<float>> design_effects_of(const ChainFit& fit,
                                                  std::span<const StateSequence> sequences) {
  const std::map<std::string, int> numbers = numbers_of(fit.chain.states());
  const std::size_t size = numbers.size();
  std::vector<double> steps(size), clusters(size), squared_steps(size);
  for (std::size_t from = 0; from < size; ++from)
    steps[from] = static_cast<double>(total_count(fit.counts[from]));
  // Sums over sequences of k * k and k * n, where k of a sequence's n steps from a state went to another.
  std::map<std::pair<int, int>, std::pair<double, double>> sums;
  for (const StateSequence& sequence : sequences) {
    std::map<int, double> left;
    std::map<std::pair<int, int>, double> taken;
    for (std::size_t i = 1; i < sequence.size(); ++i) {
      const int from = numbers.at(state_name(sequence[i - 1]));
      ++left[from];
      ++taken[{from, numbers.at(state_name(sequence[i]))}];
    }
    for (const auto& [from, n] : left) {
      ++clusters[from];
      squared_steps[from] += n * n;
    }
    for (const auto& [step, k] : taken) {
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
  if (std::ranges::none_of(sequences, [](const StateSequence& sequence) { return sequence.size() > 1; }))
    throw InputError("there is no step from one state to the next to fit a chain to");
  const std::vector<std::string> states = states_in(sequences);
  const std::map<std::string, int> numbers = numbers_of(states);

  std::vector<std::uint64_t> starts(states.size());
  std::vector counts(states.size(), starts);
  for (const StateSequence& sequence : sequences) {
    std::vector<std::uint64_t>* tally = &starts;
    for (const std::string& text : sequence) {
      const int state = numbers.at(state_name(text));
      ++(*tally)[state];
      tally = &counts[state];
    }
  }
  std::vector<Distribution> rows(states.size());
  for (std::size_t state = 0; state < states.size(); ++state) {
    rows[state] = shares_of(counts[state]);
    if (total_count(counts[state]) == 0) rows[state][state] = 1;
  }
  ChainFit fit{MarkovChain(states, rows), shares_of(starts), std::move(counts)};
  fit.design_effects = design_effects_of(fit, sequences);
  return fit;
}

FitCheck check_fit(const ChainFit& fit, std::span<const StateSequence> sequences) {
  const MarkovChain& chain = fit.chain;
  const std::map<std::string, int> numbers = numbers_of(chain.states());
  std::vector<std::uint64_t> absorbed_in(chain.size());
  std::vector<double> lengths;
  for (const StateSequence& sequence : sequences) {
    for (std::size_t steps = 0; steps < sequence.size(); ++steps) {
      const auto known = numbers.find(state_name(sequence[steps]));
      if (known == numbers.end() || !chain.is_absorbing(known->second)) continue;
      ++absorbed_in[known->second];
      lengths.push_back(static_cast<double>(steps));
      break;
    }
  }

  const ChainAnalysis exact = analyse(chain, fit.start);
  FitCheck check{.sequences = sequences.size(), .unabsorbed = sequences.size() - lengths.size()};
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

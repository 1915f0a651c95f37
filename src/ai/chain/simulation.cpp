#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "holmgang/ai/chain_analysis.hpp"
#include "holmgang/ai/chain_simulation.hpp"
#include "holmgang/core/error.hpp"

namespace holmgang::ai {
namespace {

constexpr double most_simulated_steps = 1e9;

void refuse_long_simulation(const ChainAnalysis& exact, std::uint64_t steps, std::uint64_t runs) {
  // An absorbed walk needs no more steps; any other must go on to the step asked for.
  double each = 1 + exact.mean_transient_steps;
  for (const ClosedClass& closed : exact.classes) {
    if (!closed.is_absorbing()) each += closed.chance * static_cast<double>(steps);
  }
  if (each * static_cast<double>(runs) <= most_simulated_steps) return;
  const double affordable = std::floor(most_simulated_steps / each);
  throw InputError(fmt::format(
      "this would take too long: a run takes about {:.3g} steps, and the limit is {:g} in all; {}", each,
      most_simulated_steps,
      affordable < 1 ? "rely on the exact values" : fmt::format("ask for {:.0f} runs at most", affordable)));
}

void add_moments(const std::map<std::uint64_t, std::uint64_t>& runs_by_length, double runs,
                 ChainSimulation& result) {
  const auto moment = [&](double centre, int order) {
    double sum = 0;
    for (const auto& [length, count] : runs_by_length)
      sum += static_cast<double>(count) * std::pow(static_cast<double>(length) - centre, order);
    return sum / runs;
  };
  const double mean = moment(0, 1);
  const double variance = moment(mean, 2) * runs / (runs - 1);
  const double spread = moment(mean, 4) - variance * variance * (runs - 3) / (runs - 1);
  const auto never_negative = [](Estimate estimate) {
    estimate.low = std::max(estimate.low, 0.0);
    return estimate;
  };
  result.mean_steps = never_negative(estimate_with_error(mean, std::sqrt(variance / runs)));
  result.variance_steps =
      never_negative(estimate_with_error(variance, std::sqrt(std::max(spread, 0.0) / runs)));
}

}  // namespace

ChainSimulation simulate(const MarkovChain& chain, int start, std::uint64_t steps, std::uint64_t runs,
                         Seed seed) {
  const ChainAnalysis exact = analyse(chain, chain.starting_in(start));
  refuse_long_simulation(exact, steps, runs);
  std::vector<bool> is_transient(chain.size(), true);
  for (const ClosedClass& closed : exact.classes) {
    for (const int state : closed.states) is_transient[state] = false;
  }

  Random random(derive_seed(seed, "chain"));
  std::vector<std::uint64_t> found_in(chain.size()), absorbed_in(chain.size());
  std::map<std::uint64_t, std::uint64_t> runs_by_length;
  for (std::uint64_t run = 0; run < runs; ++run) {
    int state = start;
    std::uint64_t taken = 0;
    for (; taken < steps && !chain.is_absorbing(state); ++taken) state = chain.next(state, random);
    ++found_in[state];
    for (; is_transient[state]; ++taken) {
      // A small mean can hide a rare walk that is all but endless.
      if (static_cast<double>(taken) > 4 * most_simulated_steps)
        throw std::runtime_error("a simulated walk did not end; rely on the exact values");
      state = chain.next(state, random);
    }
    if (!chain.is_absorbing(state)) continue;
    ++absorbed_in[state];
    ++runs_by_length[taken];
  }

  ChainSimulation result;
  for (int state = 0; state < chain.size(); ++state) {
    result.distribution.push_back(estimate_share(found_in[state], runs));
    result.absorption.push_back(estimate_share(absorbed_in[state], runs));
  }
  if (exact.mean_steps && runs > 1) add_moments(runs_by_length, static_cast<double>(runs), result);
  return result;
}

}  // namespace holmgang::ai

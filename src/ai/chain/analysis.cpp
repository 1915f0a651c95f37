#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <stdexcept>

#include "ai/chain/algebra.hpp"
#include "ai/chain/graph.hpp"
#include "holmgang/ai/chain_analysis.hpp"

namespace holmgang::ai {
namespace {

/// A walk until it enters a closed class.
struct Passage {
  std::vector<double> visits;  ///< To each state.
  double mean = 0, variance = 0;
  double longest_mean = 0;  ///< From any state on the way.
};

void check_start(const MarkovChain& chain, const Distribution& start) {
  if (std::ssize(start) != chain.size() || !std::ranges::all_of(start, [](double p) { return p >= 0; }) ||
      std::abs(std::accumulate(start.begin(), start.end(), 0.0) - 1) > 1e-6)
    throw std::invalid_argument("the start must be a probability for each state, and sum to 1");
}

double infinite_unless_finite(double x) {
  return std::isfinite(x) ? x : std::numeric_limits<double>::infinity();
}

double dot_product(const std::vector<double>& a, const std::vector<double>& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

Passage passage_through(const MarkovChain& chain, std::vector<int> transient, const Distribution& start) {
  const TransientSystem system(chain, std::move(transient));
  const std::vector<double> steps_from = system.totals(std::vector<double>(chain.size(), 1));
  Passage passage{system.visits(start), infinite_unless_finite(dot_product(start, steps_from))};
  // The steps still to go, summed over a walk of T steps, come to T(T + 1) / 2.
  const double mean_square = 2 * dot_product(passage.visits, steps_from) - passage.mean;
  passage.variance = std::max(0.0, infinite_unless_finite(mean_square - passage.mean * passage.mean));
  for (const double steps : steps_from)
    passage.longest_mean = std::max(passage.longest_mean, infinite_unless_finite(steps));
  return passage;
}

void find_chances(const MarkovChain& chain, const Distribution& start, const Passage& passage,
                  std::vector<ClosedClass>& classes) {
  if (std::ranges::count(classes, true, &ClosedClass::reachable) == 1) {
    std::ranges::find(classes, true, &ClosedClass::reachable)->chance = 1;
    return;
  }
  check_in_range(passage.visits);
  const std::vector<double> arrivals = chain.step(passage.visits);
  for (ClosedClass& closed : classes) {
    for (const int state : closed.states) closed.chance += start[state] + arrivals[state];
    closed.chance = std::min(closed.chance, 1.0);
  }
}

/// A periodic class passes its mass round its phases for ever, so the distribution converges only if every
/// phase gets the same share. Returns a class in which they differ, or null.
const ClosedClass* unevenly_entered(const MarkovChain& chain, const Distribution& start,
                                    const Passage& passage, const std::vector<ClosedClass>& classes) {
  Distribution late;
  for (const ClosedClass& closed : classes) {
    if (!closed.reachable || closed.period == 1) continue;
    // By Markov's inequality, e times the longest mean leaves 1/e of the walks on their way at most; 30 such
    // stretches leave 1e-13.
    if (late.empty())
      late = distribution_after(chain, start,
                                static_cast<std::uint64_t>(std::min(82 * passage.longest_mean, 1e18)));
    const ClassCycle cycle = cycle_of(chain, closed.states);
    std::vector<double> shares(cycle.period);
    for (const int state : closed.states) shares[cycle.phase[state]] += late[state];
    const auto [least, most] = std::ranges::minmax(shares);
    if (most - least > 1e-9) return &closed;
  }
  return nullptr;
}

std::string class_in_words(const MarkovChain& chain, const ClosedClass& closed) {
  constexpr std::size_t most_named = 6;
  std::vector<std::string> names;
  for (std::size_t i = 0; i < std::min(closed.states.size(), most_named); ++i)
    names.push_back(chain.name(closed.states[i]));
  return fmt::format("{{{}{}}}", fmt::join(names, ", "), closed.states.size() > most_named ? ", ..." : "");
}

void add_steps_to_absorption(const MarkovChain& chain, const Passage& passage, ChainAnalysis& analysis) {
  const auto& classes = analysis.classes;
  const auto trap =
      std::ranges::find_if(classes, [](const ClosedClass& c) { return c.reachable && !c.is_absorbing(); });
  if (trap == classes.end()) {
    if (std::isfinite(passage.mean)) analysis.mean_steps = passage.mean;
    if (std::isfinite(passage.variance)) analysis.variance_steps = passage.variance;
    if (!analysis.variance_steps)
      analysis.notes.emplace_back("Absorption is certain, but takes too many steps to compute with.");
    return;
  }
  std::string cause = fmt::format(
      "Absorption is not certain: with probability {:.6g} the chain enters {} and stays among those states "
      "for ever",
      trap->chance, class_in_words(chain, *trap));
  if (std::ranges::none_of(classes, &ClosedClass::is_absorbing)) {
    cause = "The chain has no absorbing state";
  } else if (std::ranges::none_of(classes,
                                  [](const ClosedClass& c) { return c.reachable && c.is_absorbing(); })) {
    cause = "No absorbing state can be reached from the start";
  }
  analysis.notes.push_back(cause + ", so the steps to absorption have no mean or variance.");
}

void add_long_run(const MarkovChain& chain, ChainAnalysis& analysis) {
  analysis.absorption.resize(chain.size());
  analysis.long_run.resize(chain.size());
  for (const ClosedClass& closed : analysis.classes) {
    if (!closed.reachable) continue;
    if (closed.is_absorbing()) analysis.absorption[closed.states.front()] = closed.chance;
    const Distribution within = stationary_within(chain, closed.states);
    for (const int state : closed.states) analysis.long_run[state] = closed.chance * within[state];
  }
  if (analysis.classes.size() == 1) {
    analysis.stationary = analysis.long_run;
  } else {
    analysis.notes.push_back(
        fmt::format("There is no single stationary distribution: each of the {} closed classes has its own, "
                    "so the long run depends on the start.",
                    analysis.classes.size()));
  }
}

}  // namespace

ChainAnalysis analyse(const MarkovChain& chain, const Distribution& start) {
  check_start(chain, start);
  ChainAnalysis analysis;
  std::vector<int> transient = reachable_states(chain, start);
  for (const std::vector<int>& states : closed_classes(chain)) {
    const auto is_member = [&](int state) { return std::ranges::binary_search(states, state); };
    const bool reachable = std::erase_if(transient, is_member) > 0;
    analysis.classes.push_back({states, cycle_of(chain, states).period, reachable});
  }
  const Passage passage = passage_through(chain, std::move(transient), start);
  analysis.mean_transient_steps = passage.mean;
  find_chances(chain, start, passage, analysis.classes);
  add_steps_to_absorption(chain, passage, analysis);
  add_long_run(chain, analysis);

  const ClosedClass* const cycling = unevenly_entered(chain, start, passage, analysis.classes);
  analysis.has_limit = cycling == nullptr;
  if (cycling != nullptr) {
    analysis.notes.push_back(
        fmt::format("The distribution has no limit: {} is periodic, and keeps cycling with period {}.",
                    class_in_words(chain, *cycling), cycling->period));
  }
  return analysis;
}

Distribution distribution_after(const MarkovChain& chain, const Distribution& start, std::uint64_t steps) {
  check_start(chain, start);
  const std::vector<int> states = reachable_states(chain, start);
  double step_cost = chain.size();
  for (const int state : states) step_cost += static_cast<double>(chain.transitions(state).size());
  // A dense product does about four multiplications in the time that a sparse step needs for one.
  const auto n = static_cast<double>(states.size());
  const double squarings = std::max(1.0, std::log2(2 * static_cast<double>(steps + 1) / n));
  if (static_cast<double>(steps) * step_cost > squarings * n * n * n / 4 + 100 * step_cost)
    return advance_by_squaring(chain, states, start, steps);

  Distribution now = start;
  for (; steps > 0; --steps) {
    Distribution later = chain.step(now);
    if (later == now) break;
    now = std::move(later);
  }
  return now;
}

}  // namespace holmgang::ai

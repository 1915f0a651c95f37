#include "holmgang/ai/markov_chain.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "ai/chain/state_names.hpp"
#include "holmgang/core/error.hpp"
#include "holmgang/core/text.hpp"

namespace holmgang::ai {
namespace {

/// What to divide a valid row by. A sum that is off by no more than the error of adding is left alone, so
/// that a chain survives a trip through a file unchanged.
double checked_sum(const Distribution& row, std::size_t states) {
  if (row.size() != states) throw InputError(fmt::format("it has {} entries, not {}", row.size(), states));
  if (!std::ranges::all_of(row, [](double entry) { return entry >= 0; }))
    throw InputError("an entry is negative or not a number");
  const double sum = std::accumulate(row.begin(), row.end(), 0.0);
  if (std::abs(sum - 1) > 1e-9) throw InputError(fmt::format("it sums to {:.12g}, not 1", sum));
  return std::abs(sum - 1) > 1e-12 ? sum : 1;
}

}  // namespace

MarkovChain::MarkovChain(std::vector<std::string> states, const std::vector<Distribution>& rows)
    : states_(std::move(states)) {
  if (states_.empty()) throw InputError("a chain needs a state");
  check_state_count(states_.size());
  for (std::string& text : states_) text = state_name(text);
  check_state_names(states_);
  if (rows.size() != states_.size())
    throw InputError(fmt::format("there are {} rows for {} states", rows.size(), states_.size()));

  rows_.resize(rows.size());
  for (int from = 0; from < size(); ++from) {
    const double sum =
        with_place("row " + in_quotes(name(from)), [&] { return checked_sum(rows[from], rows.size()); });
    auto& [possible, thresholds] = rows_[from];
    double below = 0;
    for (int to = 0; to < size(); ++to) {
      if (rows[from][to] == 0) continue;
      if (!possible.empty()) thresholds.push_back(below);
      possible.push_back({to, rows[from][to] / sum});
      below += possible.back().probability;
    }
  }
}

int MarkovChain::state(std::string_view name) const { return find_state(states_, state_name(name)); }

Distribution MarkovChain::row(int from) const {
  Distribution dense(size());
  for (const auto& [to, chance] : transitions(from)) dense[to] = chance;
  return dense;
}

double MarkovChain::probability(int from, int to) const {
  if (to < 0 || to >= size()) throw std::out_of_range("the chain has no such state");
  const auto possible = transitions(from);
  const auto found = std::ranges::lower_bound(possible, to, {}, &Transition::to);
  return found != possible.end() && found->to == to ? found->probability : 0;
}

bool MarkovChain::is_absorbing(int state) const {
  const auto possible = transitions(state);
  return possible.size() == 1 && possible.front().to == state;
}

int MarkovChain::next(int state, Random& random) const {
  const auto& [possible, thresholds] = rows_.at(state);
  const double draw = static_cast<double>(random.bits() >> 11U) * 0x1p-53;
  return possible[std::ranges::upper_bound(thresholds, draw) - thresholds.begin()].to;
}

Distribution MarkovChain::starting_in(int state) const {
  Distribution certain(size());
  certain.at(state) = 1;
  return certain;
}

Distribution MarkovChain::step(const Distribution& now) const {
  // Dropping what has all but drained away keeps subnormal numbers, which are slow, out of long runs.
  constexpr double negligible = 1e-280;
  Distribution later(size());
  for (int from = 0; from < size(); ++from) {
    const double mass = now.at(from);
    if (mass < negligible) continue;
    for (const auto& [to, chance] : rows_[from].transitions) later[to] += mass * chance;
  }
  return later;
}

}  // namespace holmgang::ai

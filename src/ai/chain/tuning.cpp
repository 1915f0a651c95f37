#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "ai/chain/algebra.hpp"
#include "ai/chain/graph.hpp"
#include "holmgang/ai/chain_tuning.hpp"
#include "holmgang/core/error.hpp"
#include "holmgang/core/text.hpp"

// Cut every walk where it comes to the tuned state. What happens between two such visits does not depend on
// the tuned probability p, so one factorisation gives it. Each visit then leads to a win (absorption in the
// wanted state), a loss or another visit, with chances that are linear in p; and the chance to win from there
// is win / (win + loss), which can be solved for p.
namespace holmgang::ai {
namespace {

constexpr double same_chance = 1e-12;

/// How a walk goes until it next comes to the tuned state, if it does. The three sum to 1.
struct Fate {
  double win = 0, loss = 0, visit = 0;

  double decided() const { return win + loss; }
};

std::vector<Fate> fates_by_state(const MarkovChain& chain, const TuningGoal& goal) {
  const std::vector<bool> hopeful = leads_to(chain, {goal.from, goal.absorb});
  Distribution origins = chain.starting_in(goal.start);
  origins.at(goal.from) = origins.at(goal.to) = 1;
  std::vector<int> open = reachable_states(chain, origins);
  std::erase_if(open,
                [&](int state) { return !hopeful[state] || state == goal.from || state == goal.absorb; });
  const TransientSystem system(chain, open);

  const auto chances_to_meet = [&](const auto& is_end) {
    std::vector<double> at_once(chain.size());
    for (const int state : open) {
      for (const auto& step : chain.transitions(state))
        at_once[state] += is_end(step.to) ? step.probability : 0;
    }
    std::vector<double> chances = system.totals(at_once);
    check_in_range(chances);
    for (int state = 0; state < chain.size(); ++state) chances[state] += is_end(state) ? 1 : 0;
    return chances;
  };
  const std::vector<double> win = chances_to_meet([&](int state) { return state == goal.absorb; });
  const std::vector<double> loss = chances_to_meet([&](int state) { return !hopeful[state]; });
  const std::vector<double> visit = chances_to_meet([&](int state) { return state == goal.from; });
  std::vector<Fate> fates(chain.size());
  for (int state = 0; state < chain.size(); ++state) fates[state] = {win[state], loss[state], visit[state]};
  return fates;
}

/// Where a step from `from` goes, given that it does not go to `to`.
Distribution rest_of_row(const MarkovChain& chain, int from, int to) {
  Distribution rest = chain.row(from);
  rest.at(to) = 0;
  const double sum = std::accumulate(rest.begin(), rest.end(), 0.0);
  if (sum == 0) {
    throw InputError(fmt::format("{} leads only to {}, so its row has nothing else to rescale",
                                 in_quotes(chain.name(from)), in_quotes(chain.name(to))));
  }
  for (double& entry : rest) entry /= sum;
  return rest;
}

/// The chance of absorption as a function of the tuned probability.
struct ResponseCurve {
  Fate start, tuned, rest;

  double at(double p) const {
    const double decided = p * tuned.decided() + (1 - p) * rest.decided();
    return start.win + (decided > 0 ? start.visit * (p * tuned.win + (1 - p) * rest.win) / decided : 0);
  }
  double solved_for(double chance) const {
    const double from_visit = (chance - start.win) / start.visit;
    const double rest_lacks = from_visit * rest.decided() - rest.win;
    const double tuned_exceeds = tuned.win - from_visit * tuned.decided();
    return std::clamp(rest_lacks / (rest_lacks + tuned_exceeds), 0.0, 1.0);
  }
};

ResponseCurve response_curve(const MarkovChain& chain, const TuningGoal& goal) {
  const Distribution rest = rest_of_row(chain, goal.from, goal.to);
  const std::vector<Fate> fates = fates_by_state(chain, goal);
  ResponseCurve curve{fates[goal.start], fates[goal.to]};
  for (int state = 0; state < chain.size(); ++state) {
    curve.rest.win += rest[state] * fates[state].win;
    curve.rest.loss += rest[state] * fates[state].loss;
  }
  return curve;
}

}  // namespace

ChainTuning tune(const MarkovChain& chain, const TuningGoal& goal) {
  const std::string absorb = in_quotes(chain.name(goal.absorb));
  if (!chain.is_absorbing(goal.absorb)) throw InputError(absorb + " is not an absorbing state");
  if (goal.from == goal.absorb) throw InputError(absorb + " must stay absorbing, so its row cannot be tuned");

  const ResponseCurve curve = response_curve(chain, goal);
  const double present = chain.probability(goal.from, goal.to);
  ChainTuning tuning{std::nullopt, curve.at(present), curve.at(0), curve.at(0.5), curve.at(1)};
  tuning.has_effect = curve.tuned.decided() > 0 && curve.rest.decided() > 0 &&
                      std::abs(tuning.at_one - tuning.at_zero) > same_chance;
  for (const double p : {present, 0.5, 0.0, 1.0}) {
    if (!tuning.value && std::abs(curve.at(p) - goal.target) <= same_chance) tuning.value = p;
  }
  const bool between = (tuning.at_zero < goal.target) == (goal.target < tuning.at_one);
  if (!tuning.value && tuning.has_effect && between && std::isfinite(goal.target))
    tuning.value = curve.solved_for(goal.target);
  // A bound that was printed to six decimals may lie just outside.
  for (const double p : {0.0, 1.0}) {
    if (!tuning.value && tuning.has_effect && std::abs(curve.at(p) - goal.target) <= 5e-7) tuning.value = p;
  }
  return tuning;
}

MarkovChain with_probability(const MarkovChain& chain, int from, int to, double probability) {
  std::vector<Distribution> rows(chain.size());
  for (int state = 0; state < chain.size(); ++state) rows[state] = chain.row(state);
  rows.at(from) = rest_of_row(chain, from, to);
  for (double& entry : rows[from]) entry *= 1 - probability;
  rows[from][to] = probability;
  return {chain.states(), rows};
}

}  // namespace holmgang::ai

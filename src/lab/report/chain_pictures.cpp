#include "lab/report/chain_pictures.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>
#include <utility>

#include "holmgang/core/archive.hpp"

namespace holmgang::lab {
namespace {

constexpr std::uint64_t most_curve_points = 120;

/// Distributions at equal distances, from step 0 on.
struct ChainCourse {
  std::vector<std::uint64_t> times;
  std::vector<ai::Distribution> distributions;
};

std::uint64_t stride_for(std::uint64_t horizon) { return (horizon - 1) / most_curve_points + 1; }

std::size_t transitions_in(const ai::MarkovChain& chain) {
  std::size_t count = 0;
  for (int state = 0; state < chain.size(); ++state) count += chain.transitions(state).size();
  return count;
}

bool has_settled(const ai::Distribution& now, const ai::ChainAnalysis& analysis) {
  constexpr double unseen_on_a_chart = 0.005;
  double unsettled = 1;
  for (const ai::ClosedClass& closed : analysis.classes) {
    for (const int state : closed.states)
      unsettled -= analysis.has_limit ? std::min(now[state], analysis.long_run[state]) : now[state];
  }
  return unsettled < unseen_on_a_chart;
}

std::uint64_t horizon_of(const ai::MarkovChain& chain, int start, std::uint64_t steps,
                         const ai::ChainAnalysis& analysis) {
  const auto transitions = static_cast<double>(transitions_in(chain));
  const auto affordable = [&](std::uint64_t horizon) {
    constexpr double most_multiplications = 1e9, most_steps = 1e15;
    const auto stride = static_cast<double>(stride_for(horizon));
    const double by_squaring = std::pow(chain.size(), 3) * std::log2(stride + 1);
    return static_cast<double>(horizon) <= most_steps &&
           most_curve_points * std::min(stride * transitions, by_squaring) <= most_multiplications;
  };
  // A cycle needs a few turns to show.
  std::uint64_t horizon = analysis.has_limit ? 10 : 24;
  ai::Distribution now = ai::distribution_after(chain, chain.starting_in(start), horizon);
  while (!has_settled(now, analysis) && affordable(horizon + horizon / 4)) {
    now = ai::distribution_after(chain, now, horizon / 4);
    horizon += horizon / 4;
  }
  return steps > horizon && steps <= 4 * horizon && affordable(steps) ? steps : horizon;
}

ChainCourse course_of(const ai::MarkovChain& chain, int start, std::uint64_t horizon) {
  const std::uint64_t stride = stride_for(horizon);
  ChainCourse course{{0}, {chain.starting_in(start)}};
  while (course.times.back() < horizon) {
    course.times.push_back(course.times.back() + stride);
    course.distributions.push_back(ai::distribution_after(chain, course.distributions.back(), stride));
  }
  return course;
}

/// The likeliest of `states` get a curve each, and the rest share one.
Value curves_json(const ChainCourse& course, std::vector<int> states) {
  constexpr std::size_t most_curves = 8;
  std::vector<double> weights(course.distributions.front().size());
  for (const ai::Distribution& distribution : course.distributions)
    std::ranges::transform(weights, distribution, weights.begin(), std::plus());
  std::ranges::sort(states, {}, [&](int state) { return std::pair(-weights[state], state); });
  const auto others = states.size() <= most_curves ? states.end() : states.begin() + most_curves - 1;
  std::sort(states.begin(), others);

  Value::List curves;
  const auto add_curve = [&](Value name, auto first, auto last) {
    Value::List values;
    for (const ai::Distribution& now : course.distributions)
      values.emplace_back(
          std::accumulate(first, last, 0.0, [&](double sum, int state) { return sum + now[state]; }));
    curves.emplace_back(Value::Object{{"state", std::move(name)}, {"values", std::move(values)}});
  };
  for (auto state = states.begin(); state != others; ++state) add_curve(*state, state, state + 1);
  if (others != states.end()) add_curve(Value(), others, states.end());
  return curves;
}

/// The start, then the states with the likeliest paths from it, so that the graph hangs together.
std::vector<int> states_to_draw(const ai::MarkovChain& chain, int start) {
  constexpr int most_states = 12;
  constexpr double taken = -1;
  std::vector<double> best_path = chain.starting_in(start);
  std::vector<int> drawn;
  while (std::ssize(drawn) < std::min(most_states, chain.size())) {
    const auto likeliest = std::ranges::max_element(best_path);
    const double chance = std::exchange(*likeliest, taken);
    drawn.push_back(static_cast<int>(likeliest - best_path.begin()));
    for (const auto& [to, probability] : chain.transitions(drawn.back())) {
      if (best_path[to] != taken) best_path[to] = std::max(best_path[to], chance * probability);
    }
  }
  return drawn;
}

Value graph_json(const ai::MarkovChain& chain, int start) {
  constexpr std::size_t most_edges = 36;
  const std::vector<int> states = states_to_draw(chain, start);
  Value::List edges;
  for (const int from : states) {
    for (const int to : states) {
      if (const double probability = chain.probability(from, to); probability > 0)
        edges.emplace_back(Value::Object{{"from", from}, {"to", to}, {"probability", probability}});
    }
  }
  if (edges.size() > most_edges) {
    std::ranges::sort(edges, {}, [](const Value& edge) {
      return std::tuple(-edge["probability"].number(), edge["from"].number(), edge["to"].number());
    });
    edges.resize(most_edges);
  }
  return Value::Object{
      {"states", to_value(ref_to(states))}, {"edges", edges}, {"transitions", transitions_in(chain)}};
}

/// Neighbouring states are merged into blocks, with the mean of their rows.
Value block_matrix_json(const ai::MarkovChain& chain) {
  constexpr int most_blocks = 64;
  const int block = (chain.size() - 1) / most_blocks + 1;
  const int blocks = (chain.size() - 1) / block + 1;
  std::vector<std::vector<double>> rows(blocks, std::vector<double>(blocks));
  for (int from = 0; from < chain.size(); ++from) {
    const int members = std::min(block, chain.size() - from / block * block);
    for (const auto& [to, probability] : chain.transitions(from))
      rows[from / block][to / block] += probability / members;
  }
  return Value::Object{{"block", block}, {"rows", to_value(ref_to(rows))}};
}

}  // namespace

Value chain_pictures(const ai::MarkovChain& chain, int start, std::uint64_t steps,
                     const ai::ChainAnalysis& analysis) {
  const ChainCourse course = course_of(chain, start, horizon_of(chain, start, steps, analysis));
  std::vector<int> all(chain.size());
  std::iota(all.begin(), all.end(), 0);
  std::vector<int> endings;
  for (const ai::ClosedClass& closed : analysis.classes) {
    if (closed.is_absorbing() && closed.reachable) endings.push_back(closed.states.front());
  }
  return Value::Object{{"times", Value::List(course.times.begin(), course.times.end())},
                       {"settled", has_settled(course.distributions.back(), analysis)},
                       {"distribution", curves_json(course, all)},
                       {"absorption", curves_json(course, endings)},
                       {"graph", graph_json(chain, start)},
                       {"matrix", block_matrix_json(chain)}};
}

}  // namespace holmgang::lab

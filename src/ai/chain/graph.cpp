#include "ai/chain/graph.hpp"

#include <algorithm>
#include <numeric>

#include "ai/components.hpp"

namespace holmgang::ai {
namespace {

constexpr int unvisited = -1;

/// The fewest steps from any of `queue` to each state.
std::vector<int> distances_from(const MarkovChain& chain, std::vector<int> queue) {
  std::vector<int> distance(chain.size(), unvisited);
  for (const int state : queue) distance[state] = 0;
  for (std::size_t i = 0; i < queue.size(); ++i) {
    for (const auto& step : chain.transitions(queue[i])) {
      if (distance[step.to] != unvisited) continue;
      distance[step.to] = distance[queue[i]] + 1;
      queue.push_back(step.to);
    }
  }
  return distance;
}

}  // namespace

std::vector<int> reachable_states(const MarkovChain& chain, const Distribution& start) {
  std::vector<int> states;
  for (int state = 0; state < chain.size(); ++state) {
    if (start.at(state) > 0) states.push_back(state);
  }
  const std::vector<int> distance = distances_from(chain, states);
  states.clear();
  for (int state = 0; state < chain.size(); ++state) {
    if (distance[state] != unvisited) states.push_back(state);
  }
  return states;
}

std::vector<bool> leads_to(const MarkovChain& chain, const std::vector<int>& goals) {
  std::vector<std::vector<int>> sources(chain.size());
  for (int from = 0; from < chain.size(); ++from) {
    for (const auto& step : chain.transitions(from)) sources[step.to].push_back(from);
  }
  std::vector<bool> leads(chain.size());
  for (const int goal : goals) leads[goal] = true;
  std::vector<int> queue = goals;
  for (std::size_t i = 0; i < queue.size(); ++i) {
    for (const int from : sources[queue[i]]) {
      if (!leads[from]) queue.push_back(from);
      leads[from] = true;
    }
  }
  return leads;
}

std::vector<std::vector<int>> closed_classes(const MarkovChain& chain) {
  std::vector<std::vector<int>> successors(chain.size());
  for (int state = 0; state < chain.size(); ++state) {
    for (const auto& step : chain.transitions(state)) successors[state].push_back(step.to);
  }
  const std::vector<int> root = strong_component_roots(successors);
  std::vector<std::vector<int>> classes(chain.size());
  for (int state = 0; state < chain.size(); ++state) classes[root[state]].push_back(state);
  for (int state = 0; state < chain.size(); ++state) {
    const auto leaves = [&](const MarkovChain::Transition& step) { return root[step.to] != root[state]; };
    if (std::ranges::any_of(chain.transitions(state), leaves)) classes[root[state]].clear();
  }
  std::erase(classes, std::vector<int>());
  std::ranges::sort(classes);
  return classes;
}

ClassCycle cycle_of(const MarkovChain& chain, const std::vector<int>& closed_class) {
  ClassCycle cycle{0, distances_from(chain, {closed_class.front()})};
  for (const int from : closed_class) {
    for (const auto& step : chain.transitions(from))
      cycle.period = std::gcd(cycle.period, cycle.phase[from] + 1 - cycle.phase[step.to]);
  }
  for (const int state : closed_class) cycle.phase[state] %= cycle.period;
  return cycle;
}

}  // namespace holmgang::ai

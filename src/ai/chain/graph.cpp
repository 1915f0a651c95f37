#include "ai/chain/graph.hpp"

#include <algorithm>
#include <numeric>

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

/// Tarjan's search for strongly connected components. The limit on states bounds its depth.
class ComponentSearch {
 public:
  explicit ComponentSearch(const MarkovChain& chain)
      : chain_(chain), order_(chain.size(), unvisited), root_(chain.size(), unvisited) {
    for (int state = 0; state < chain.size(); ++state) {
      if (order_[state] == unvisited) visit(state);
    }
  }

  /// For each state, one that stands for its component.
  const std::vector<int>& roots() const { return root_; }

 private:
  /// Returns the earliest place in the order, among unfinished components, that the state leads back to.
  int visit(int state) {
    int earliest = order_[state] = visited_++;
    open_.push_back(state);
    for (const auto& step : chain_.transitions(state)) {
      if (root_[step.to] != unvisited) continue;
      earliest = std::min(earliest, order_[step.to] == unvisited ? visit(step.to) : order_[step.to]);
    }
    while (earliest == order_[state] && root_[state] == unvisited) {
      root_[open_.back()] = state;
      open_.pop_back();
    }
    return earliest;
  }

  const MarkovChain& chain_;
  std::vector<int> order_, root_, open_;
  int visited_ = 0;
};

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
  const std::vector<int> root = ComponentSearch(chain).roots();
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

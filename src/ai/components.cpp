#include "ai/components.hpp"

#include <algorithm>

namespace holmgang::ai {
namespace {

/// Tarjan's search.
class ComponentSearch {
 public:
  explicit ComponentSearch(const std::vector<std::vector<int>>& successors)
      : successors_(successors), order_(successors.size(), unset), root_(successors.size(), unset) {
    for (int node = 0; node < std::ssize(successors); ++node) {
      if (order_[node] == unset) visit(node);
    }
  }

  const std::vector<int>& roots() const { return root_; }

 private:
  static constexpr int unset = -1;

  /// Returns the earliest place in the order, among unfinished components, that the node leads back to.
  int visit(int node) {
    int earliest = order_[node] = visited_++;
    open_.push_back(node);
    for (const int next : successors_[node]) {
      if (root_[next] != unset) continue;
      earliest = std::min(earliest, order_[next] == unset ? visit(next) : order_[next]);
    }
    while (earliest == order_[node] && root_[node] == unset) {
      root_[open_.back()] = node;
      open_.pop_back();
    }
    return earliest;
  }

  const std::vector<std::vector<int>>& successors_;
  std::vector<int> order_, root_, open_;
  int visited_ = 0;
};

}  // namespace

std::vector<int> strong_component_roots(const std::vector<std::vector<int>>& successors) {
  return ComponentSearch(successors).roots();
}

}  // namespace holmgang::ai

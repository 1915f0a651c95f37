#pragma once

#include <vector>

namespace holmgang::ai {

/// For each node of a directed graph, one that stands for its strongly connected component. The search
/// recurses once for each node, so graphs have a few thousand at most.
std::vector<int> strong_component_roots(const std::vector<std::vector<int>>& successors);

}  // namespace holmgang::ai

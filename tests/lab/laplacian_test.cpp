#include "lab/stats/laplacian.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "holmgang/core/random.hpp"

namespace holmgang::lab {
namespace {

/// The even nodes are one component and the odd ones another: each a chain, with some more links by lot.
struct TwoComponents {
  std::vector<Link> links;
  std::vector<double> weights, other_weights;
  std::vector<int> roots;

  TwoComponents(int nodes, int more_links) {
    Random random(derive_seed(nodes, "links", more_links));
    const auto join = [&](int a, int b) {
      links.push_back({static_cast<std::uint16_t>(a), static_cast<std::uint16_t>(b)});
      weights.push_back(0.1 * (1 + random.below(30)));
      other_weights.push_back(0.1 * (1 + random.below(30)));
    };
    for (int node = 0; node < nodes; ++node) roots.push_back(node % 2 + 2);
    for (int node = 2; node < nodes; ++node) join(node - 2, node);
    for (int i = 0; i < more_links; ++i) {
      const int a = random.below(nodes);
      join(a, (a + 2 + 2 * random.below(nodes / 2 - 1)) % nodes);
    }
  }

  /// The greatest error of `solution`, apart from the roots' equations.
  double error_of(const std::vector<double>& solution, std::vector<double> right_side) const {
    for (std::size_t i = 0; i < links.size(); ++i) {
      const double flow = weights[i] * (solution[links[i].a] - solution[links[i].b]);
      right_side[links[i].a] -= flow;
      right_side[links[i].b] += flow;
    }
    double error = 0;
    for (int node = 0; node < std::ssize(roots); ++node)
      error = std::max(error, std::abs(roots[node] == node ? solution[node] : right_side[node]));
    return error;
  }

  double energy_of(const std::vector<double>& column) const {
    double sum = 0;
    for (std::size_t i = 0; i < links.size(); ++i) {
      const double difference = column[links[i].a] - column[links[i].b];
      sum += other_weights[i] * difference * difference;
    }
    return sum;
  }
};

TEST(Laplacian, IsSolvedBothByStepsAndByItsInverse) {
  for (const auto& [nodes, more_links] : {std::pair(4, 0), {100, 0}, {600, 0}, {600, 3000}}) {
    const TwoComponents graph(nodes, more_links);
    std::vector<double> right_side(nodes);
    for (int node = 0; node < nodes; ++node) right_side[node] = node % 7 - 3;
    const auto solution = solve_laplacian(graph.roots, {graph.links, graph.weights}, right_side);
    EXPECT_LT(graph.error_of(solution, right_side), 0.01) << nodes << " " << more_links;
  }
}

TEST(Laplacian, GivesTheVariancesOfItsDefinitionAcrossTilesAndStrips) {
  for (const int nodes : {4, Strip::width, Tile::side, 2 * Tile::side + 14}) {
    const TwoComponents graph(nodes, 2 * nodes);
    // The odd nodes come first, from the top, and are measured from node 1. The even are from their mean.
    std::vector<int> order;
    std::vector<double> origin(nodes);
    for (int node = nodes - 1; node > 0; node -= 2) order.push_back(node);
    for (int node = 0; node < nodes; node += 2) origin[order.emplace_back(node)] = 2.0 / nodes;
    origin[1] = 1;
    const InverseLaplacian inverse(graph.roots, {graph.links, graph.weights}, order);
    const Variances variances = inverse.sandwich({graph.links, graph.other_weights}, origin);

    for (int place = 0; place < nodes; ++place) {
      const int node = order[place], next = order[(place + 1) % nodes];
      std::vector<double> from_origin(nodes), from_next(nodes);
      for (int other = node % 2; other < nodes; other += 2) from_origin[other] = -origin[other];
      from_origin[node] += 1;
      EXPECT_NEAR(variances.from_origin[node], graph.energy_of(inverse.times(from_origin)), 1e-10) << node;
      if (node % 2 != next % 2) continue;
      from_next[node] = 1;
      from_next[next] = -1;
      const std::vector<double> column = inverse.times(from_next);
      EXPECT_LT(graph.error_of(column, from_next), 1e-10) << node;
      EXPECT_NEAR(inverse.of_difference(node, next), column[node] - column[next], 1e-10) << node;
      EXPECT_NEAR(variances.from_next[node], graph.energy_of(column), 1e-10) << node;
    }
  }
}

}  // namespace
}  // namespace holmgang::lab

#pragma once

#include <cstddef>
#include <vector>

// The linear algebra of ratings. Only laplacian.cpp knows Eigen, which is slow to compile. A graph's
// Laplacian is singular, so `roots` names one node of each node's connected component, which is held at zero.
namespace holmgang::lab {

struct WeightedLink {
  int a = 0, b = 0;
  double weight = 0;
};

/// Between nodes. Only differences within a connected component are meaningful.
struct Covariance {
  std::size_t side = 0;
  std::vector<double> cells;

  double at(std::size_t a, std::size_t b) const { return cells[a * side + b]; }
  double of_difference(int a, int b) const { return at(a, a) + at(b, b) - 2 * at(a, b); }
};

std::vector<double> solve_laplacian(const std::vector<int>& roots, const std::vector<WeightedLink>& links,
                                    std::vector<double> right_side);

Covariance invert_laplacian(const std::vector<int>& roots, const std::vector<WeightedLink>& links);

/// The Laplacian of `filling`, multiplied by `bread` on both sides.
Covariance sandwich(const Covariance& bread, const std::vector<WeightedLink>& filling);

}  // namespace holmgang::lab

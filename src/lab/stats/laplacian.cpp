#include "lab/stats/laplacian.hpp"

#include <Eigen/Cholesky>
#include <Eigen/Core>
#include <stdexcept>

namespace holmgang::lab {
namespace {

using MatrixView = Eigen::Map<Eigen::MatrixXd>;

Eigen::MatrixXd laplacian_of(Eigen::Index nodes, const std::vector<WeightedLink>& links) {
  Eigen::MatrixXd matrix = Eigen::MatrixXd::Zero(nodes, nodes);
  for (const auto& [a, b, weight] : links) {
    matrix(a, a) += weight;
    matrix(b, b) += weight;
    matrix(a, b) -= weight;
    matrix(b, a) -= weight;
  }
  return matrix;
}

/// Replaces each column by its solution.
void solve_with_roots_held(const std::vector<int>& roots, const std::vector<WeightedLink>& links,
                           MatrixView columns) {
  Eigen::MatrixXd matrix = laplacian_of(std::ssize(roots), links);
  for (int node = 0; node < std::ssize(roots); ++node) {
    if (roots[node] != node) continue;
    matrix.row(node).setZero();
    matrix.col(node).setZero();
    matrix(node, node) = 1;
    columns.row(node).setZero();
  }
  const Eigen::LLT<Eigen::MatrixXd> factors(matrix);
  if (factors.info() != Eigen::Success) throw std::range_error("the results are too lopsided to rate");
  factors.solveInPlace(columns);
}

}  // namespace

std::vector<double> solve_laplacian(const std::vector<int>& roots, const std::vector<WeightedLink>& links,
                                    std::vector<double> right_side) {
  solve_with_roots_held(roots, links, {right_side.data(), std::ssize(roots), 1});
  return right_side;
}

Covariance invert_laplacian(const std::vector<int>& roots, const std::vector<WeightedLink>& links) {
  Covariance inverse{roots.size(), std::vector<double>(roots.size() * roots.size())};
  MatrixView view(inverse.cells.data(), std::ssize(roots), std::ssize(roots));
  view.setIdentity();
  solve_with_roots_held(roots, links, view);
  return inverse;
}

Covariance sandwich(const Covariance& bread, const std::vector<WeightedLink>& filling) {
  const auto side = static_cast<Eigen::Index>(bread.side);
  Covariance result = bread;
  MatrixView view(result.cells.data(), side, side);
  const Eigen::MatrixXd slice = view;
  const Eigen::MatrixXd half = slice * laplacian_of(side, filling);
  view.noalias() = half * slice;
  return result;
}

}  // namespace holmgang::lab

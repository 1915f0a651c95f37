#pragma once

#include <span>
#include <vector>

#include "lab/stats/symmetric_matrix.hpp"

// The linear algebra of ratings. A graph's Laplacian is singular, so `roots` names one node of each node's
// connected component, which is held at zero. Weights too far apart to solve for throw std::range_error.
namespace holmgang::lab {

struct Laplacian {
  std::span<const Link> links;
  std::span<const double> weights;
};

/// To about four digits, which is enough for a step of Newton's method.
std::vector<double> solve_laplacian(const std::vector<int>& roots, const Laplacian& laplacian,
                                    std::vector<double> right_side);

/// By node.
struct Variances {
  std::vector<double> from_origin;  ///< Of its difference from its component's origin.
  std::vector<double> from_next;    ///< Of that from the next in the order, if that is in its component.
};

/// As a covariance between nodes. Only differences within a connected component are meaningful.
class InverseLaplacian {
 public:
  /// `order` lists every node once.
  InverseLaplacian(std::vector<int> roots, const Laplacian& laplacian, std::vector<int> order);

  double of_difference(int a, int b) const {
    return diagonal_[a] + diagonal_[b] - 2 * by_place_.at(place_[a], place_[b]);
  }
  std::vector<double> times(const std::vector<double>& column) const;

  /// Under the covariance that is `filling`, multiplied by this on both sides. `origin` gives each node's
  /// weight in the origin of its component.
  Variances sandwich(const Laplacian& filling, const std::vector<double>& origin) const;

 private:
  std::vector<int> roots_, order_;
  std::vector<std::size_t> place_;
  SymmetricMatrix by_place_;
  std::vector<double> diagonal_;
};

}  // namespace holmgang::lab

#include "ai/chain/algebra.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

namespace holmgang::ai {
namespace {

using Eigen::Index;
using DenseMatrix = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
using DenseRow = Eigen::RowVectorXd;

DenseRow gathered(const std::vector<double>& whole, const std::vector<int>& states) {
  DenseRow part(std::ssize(states));
  for (Index i = 0; i < part.size(); ++i) part[i] = whole.at(states[i]);
  return part;
}

std::vector<double> scattered(const DenseRow& part, const std::vector<int>& states, std::size_t size) {
  std::vector<double> whole(size);
  for (Index i = 0; i < part.size(); ++i) whole[states[i]] = part[i];
  return whole;
}

/// The LU factors of I - Q, in n rows with one more column for the chance to leave the states.
///
/// This is the elimination of Grassmann, Taksar and Heyman: each pivot is the sum of the rest of its row,
/// never 1 minus something. Nothing then cancels, so a loop that is left once in 1e30 steps is solved to full
/// precision, and no pivoting is needed. Working in panels leaves most of the work to one matrix product.
std::vector<double> factorise(const MarkovChain& chain, const std::vector<int>& states) {
  const Index n = std::ssize(states);
  std::vector<double> factors(n * (n + 1));
  Eigen::Map<DenseMatrix> lu(factors.data(), n, n + 1);
  std::vector<Index> column(chain.size(), n);
  for (Index i = 0; i < n; ++i) column[states[i]] = i;
  for (Index i = 0; i < n; ++i) {
    for (const auto& [to, probability] : chain.transitions(states[i])) lu(i, column[to]) -= probability;
  }

  constexpr Index panel = 48;
  for (Index begin = 0; begin < n; begin += panel) {
    const Index end = std::min(begin + panel, n);
    for (Index i = begin; i < n; ++i) {
      const Index reach = i < end ? n + 1 : end;
      for (Index k = begin; k < std::min(i, end); ++k) {
        if (lu(i, k) == 0) continue;
        lu(i, k) /= lu(k, k);
        lu.row(i).segment(k + 1, reach - k - 1) -= lu(i, k) * lu.row(k).segment(k + 1, reach - k - 1);
      }
      if (i < end) lu(i, i) = -lu.row(i).tail(n - i).sum();
    }
    if (end == n) break;
    lu.bottomRightCorner(n - end, n + 1 - end).noalias() -=
        lu.block(end, begin, n - end, end - begin) * lu.block(begin, end, end - begin, n + 1 - end);
  }
  return factors;
}

Eigen::Map<const DenseMatrix> as_factors(const std::vector<double>& factors, Index n) {
  return {factors.data(), n, n + 1};
}

DenseRow times(const DenseRow& row, const DenseMatrix& matrix) {
  DenseRow product = DenseRow::Zero(row.size());
  for (Index i = 0; i < row.size(); ++i) {
    if (row[i] != 0) product += row[i] * matrix.row(i);
  }
  return product;
}

DenseMatrix squared(const DenseMatrix& matrix) {
  DenseMatrix square(matrix.rows(), matrix.cols());
  if (8 * (matrix.array() != 0).count() < matrix.size()) {
    for (Index i = 0; i < matrix.rows(); ++i) square.row(i) = times(matrix.row(i), matrix);
  } else {
    square.noalias() = matrix * matrix;
  }
  // Each squaring would double the error in a row's sum, and tiny entries would multiply into slow
  // subnormals.
  for (Index i = 0; i < square.rows(); ++i) square.row(i) /= square.row(i).sum();
  square = (square.array() < 1e-150).select(0.0, square);
  return square;
}

}  // namespace

TransientSystem::TransientSystem(const MarkovChain& chain, std::vector<int> states)
    : states_(std::move(states)), factors_(factorise(chain, states_)) {}

std::vector<double> TransientSystem::visits(const Distribution& start) const {
  const Index n = std::ssize(states_);
  const auto lu = as_factors(factors_, n);
  DenseRow x = gathered(start, states_);
  for (Index i = 0; i < n; ++i) {
    x[i] /= lu(i, i);
    x.tail(n - i - 1) -= x[i] * lu.row(i).segment(i + 1, n - i - 1);
  }
  for (Index i = n - 1; i > 0; --i) x.head(i) -= x[i] * lu.row(i).head(i);
  return scattered(x, states_, start.size());
}

std::vector<double> TransientSystem::totals(const std::vector<double>& per_visit) const {
  const Index n = std::ssize(states_);
  const auto lu = as_factors(factors_, n);
  DenseRow x = gathered(per_visit, states_);
  for (Index i = 1; i < n; ++i) x[i] -= lu.row(i).head(i).dot(x.head(i));
  for (Index i = n - 1; i >= 0; --i)
    x[i] = (x[i] - lu.row(i).segment(i + 1, n - i - 1).dot(x.tail(n - i - 1))) / lu(i, i);
  return scattered(x, states_, per_visit.size());
}

void check_in_range(const std::vector<double>& result) {
  if (!std::ranges::all_of(result, [](double x) { return std::isfinite(x); }))
    throw std::range_error(
        "some states are left less than once in 1e300 steps, which is too rarely to compute");
}

Distribution stationary_within(const MarkovChain& chain, const std::vector<int>& closed_class) {
  const Index n = std::ssize(closed_class);
  const std::vector<double> factors = factorise(chain, closed_class);
  const auto lu = as_factors(factors, n);
  // Nothing leaves, so the last pivot is zero and the last state's weight is free.
  DenseRow weights = DenseRow::Zero(n);
  weights[n - 1] = 1;
  for (Index i = n - 1; i > 0; --i) {
    if (const double weight = weights[i]; weight > 1) weights /= weight;  // They may span more than a double.
    weights.head(i) -= weights[i] * lu.row(i).head(i);
  }
  weights /= weights.sum();
  Distribution stationary = scattered(weights, closed_class, chain.size());
  check_in_range(stationary);
  return stationary;
}

Distribution advance_by_squaring(const MarkovChain& chain, const std::vector<int>& states,
                                 const Distribution& start, std::uint64_t steps) {
  const Index n = std::ssize(states);
  DenseMatrix stride(n, n);
  for (Index i = 0; i < n; ++i) stride.row(i) = gathered(chain.row(states[i]), states);
  DenseRow now = gathered(start, states);
  // The last few strides cost less to take one by one than to square.
  while (steps > 1 + states.size() / 2) {
    if (steps % 2 == 1) now = times(now, stride);
    DenseMatrix doubled = squared(stride);
    const bool settled = ((doubled - stride).array().abs() <= 1e-13 * stride.array()).all();
    steps = settled ? 1 : steps / 2;
    stride = std::move(doubled);
  }
  for (; steps > 0; --steps) now = times(now, stride);
  return scattered(now, states, start.size());
}

}  // namespace holmgang::ai

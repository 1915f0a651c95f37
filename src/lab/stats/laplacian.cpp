#include "lab/stats/laplacian.hpp"

#include <numeric>
#include <optional>
#include <stdexcept>
#include <utility>

namespace holmgang::lab {
namespace {

std::vector<double> degrees_in(const Laplacian& laplacian, std::size_t nodes) {
  std::vector<double> degrees(nodes);
  for (std::size_t i = 0; i < laplacian.links.size(); ++i) {
    degrees[laplacian.links[i].a] += laplacian.weights[i];
    degrees[laplacian.links[i].b] += laplacian.weights[i];
  }
  return degrees;
}

std::vector<double> product_of(const Laplacian& laplacian, const std::vector<double>& column) {
  std::vector<double> product(column.size());
  for (std::size_t i = 0; i < laplacian.links.size(); ++i) {
    const auto [a, b] = laplacian.links[i];
    const double flow = laplacian.weights[i] * (column[a] - column[b]);
    product[a] += flow;
    product[b] -= flow;
  }
  return product;
}

/// With Jacobi's preconditioner. `residual` must sum to zero in each component, where the answer then has an
/// arbitrary constant. A well-mixed field takes a few steps, however large it is.
std::optional<std::vector<double>> conjugate_gradients(const Laplacian& laplacian,
                                                       std::vector<double> residual, std::size_t most_steps) {
  constexpr double squared_tolerance = 1e-8;
  const std::size_t nodes = residual.size();
  std::vector<double> scales = degrees_in(laplacian, nodes), solution(nodes), direction(nodes);
  for (double& scale : scales) scale = scale > 0 ? 1 / scale : 0;
  double first_error = 0, last_error = 1;
  for (std::size_t step = 0; step < most_steps; ++step) {
    double error = 0;
    for (std::size_t i = 0; i < nodes; ++i) error += scales[i] * residual[i] * residual[i];
    if (step == 0) first_error = error;
    if (error <= squared_tolerance * first_error) return solution;
    const double kept = error / std::exchange(last_error, error);
    for (std::size_t i = 0; i < nodes; ++i) direction[i] = scales[i] * residual[i] + kept * direction[i];
    const std::vector<double> change = product_of(laplacian, direction);
    const double curvature = std::inner_product(direction.begin(), direction.end(), change.begin(), 0.0);
    if (!(curvature > 0)) break;
    const double length = error / curvature;
    for (std::size_t i = 0; i < nodes; ++i) {
      solution[i] += length * direction[i];
      residual[i] -= length * change[i];
    }
  }
  return std::nullopt;
}

}  // namespace

std::vector<double> solve_laplacian(const std::vector<int>& roots, const Laplacian& laplacian,
                                    std::vector<double> right_side) {
  const std::size_t nodes = roots.size();
  std::vector<double> balanced(nodes);
  for (int node = 0; node < std::ssize(roots); ++node) {
    if (roots[node] == node) continue;
    balanced[node] = right_side[node];
    balanced[roots[node]] -= right_side[node];
  }
  // So many steps cost about as much as the inverse.
  const std::size_t most_steps = nodes * nodes * nodes / (100 * (laplacian.links.size() + 2 * nodes));
  if (const auto solution = conjugate_gradients(laplacian, std::move(balanced), most_steps)) {
    for (std::size_t node = 0; node < nodes; ++node)
      right_side[node] = (*solution)[node] - (*solution)[roots[node]];
    return right_side;
  }
  std::vector<int> order(nodes);
  std::iota(order.begin(), order.end(), 0);
  return InverseLaplacian(roots, laplacian, std::move(order)).times(right_side);
}

InverseLaplacian::InverseLaplacian(std::vector<int> roots, const Laplacian& laplacian, std::vector<int> order)
    : roots_(std::move(roots)),
      order_(std::move(order)),
      place_(order_.size()),
      by_place_(order_.size()),
      diagonal_(degrees_in(laplacian, order_.size())) {
  const auto is_held = [&](int node) { return roots_[node] == node; };
  for (std::size_t place = 0; place < order_.size(); ++place) {
    const int node = order_[place];
    place_[node] = place;
    by_place_.at(place, place) = is_held(node) ? 1 : diagonal_[node];
  }
  for (std::size_t i = 0; i < laplacian.links.size(); ++i) {
    const auto [a, b] = laplacian.links[i];
    if (!is_held(a) && !is_held(b)) by_place_.at(place_[a], place_[b]) -= laplacian.weights[i];
  }
  if (!by_place_.invert()) throw std::range_error("the results are too lopsided to rate");
  for (const int node : order_) {
    double& cell = by_place_.at(place_[node], place_[node]);
    diagonal_[node] = cell = is_held(node) ? 0 : cell;
  }
}

std::vector<double> InverseLaplacian::times(const std::vector<double>& column) const {
  std::vector<double> product(column.size()), row(column.size());
  for (std::size_t place = 0; place < order_.size(); ++place) {
    const int node = order_[place];
    double sum = diagonal_[node] * column[node];
    by_place_.read_row(place, 0, {row.data(), place});
    for (std::size_t before = 0; before < place; ++before) {
      sum += row[before] * column[order_[before]];
      product[order_[before]] += row[before] * column[node];
    }
    product[node] = sum;
  }
  return product;
}

/// If x is a column of this, or the difference of two, the variance is x' F x, where F is the filling. That
/// is 2 x' H x, where H has half of the diagonal and each link once. Strips of columns overlap by one, for
/// the difference from the next.
Variances InverseLaplacian::sandwich(const Laplacian& filling, const std::vector<double>& origin) const {
  const std::size_t nodes = order_.size();
  const std::vector<double> of_origin = times(origin), degrees = degrees_in(filling, nodes);
  Variances variances{std::vector<double>(nodes), std::vector<double>(nodes)};
  std::vector<Strip> x(nodes), hx(nodes);
  for (std::size_t first = 0; first < nodes; first += Strip::width - 1) {
    const std::size_t width = std::min<std::size_t>(Strip::width, nodes - first);
    std::array<int, Strip::width> components{};
    for (std::size_t i = 0; i < width; ++i) components[i] = roots_[order_[first + i]];
    for (std::size_t place = 0; place < nodes; ++place) {
      const int node = order_[place];
      auto& cells = x[node].cells;
      by_place_.read_row(place, first, {cells.data(), width});
      const double zero = of_origin[node], half_degree = degrees[node] / 2;
      const int component = roots_[node];
      for (std::size_t i = 0; i < Strip::width; ++i) {
        cells[i] -= components[i] == component ? zero : 0;
        hx[node].cells[i] = half_degree * cells[i];
      }
    }
    subtract_neighbours(hx, x, filling.links, filling.weights);

    Strip own, of_step;
    for (std::size_t node = 0; node < nodes; ++node) {
      const auto &left = x[node].cells, &right = hx[node].cells;
      for (std::size_t i = 0; i < Strip::width; ++i) own.cells[i] += left[i] * right[i];
      for (std::size_t i = 0; i + 1 < Strip::width; ++i)
        of_step.cells[i] += (left[i] - left[i + 1]) * (right[i] - right[i + 1]);
    }
    for (std::size_t i = 0; i < width; ++i) {
      variances.from_origin[order_[first + i]] = 2 * own.cells[i];
      variances.from_next[order_[first + i]] = 2 * of_step.cells[i];
    }
  }
  return variances;
}

}  // namespace holmgang::lab

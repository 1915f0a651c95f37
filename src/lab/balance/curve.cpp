#include "lab/balance/curve.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>

#include "holmgang/core/math.hpp"

namespace holmgang::lab::balancing {
namespace {

double log_odds_of(double rate) { return logarithm(rate / (1 - rate)); }
double rate_of(double log_odds) { return 1 / (1 + exponential(-log_odds)); }

/// The samples as log-odds.
struct Observed {
  Eigen::VectorXd heights;
  Eigen::MatrixXd covariance;
};

Observed observed_in(const Samples& samples) {
  std::vector<const Sample*> all;
  for (const auto& [value, sample] : samples) all.push_back(&sample);
  const auto spread = [&](Eigen::Index i) { return all[i]->inner_rate() * (1 - all[i]->inner_rate()); };
  const Eigen::Index count = std::ssize(all);
  Observed observed{Eigen::VectorXd(count), Eigen::MatrixXd(count, count)};
  for (Eigen::Index i = 0; i < count; ++i) {
    observed.heights(i) = log_odds_of(all[i]->inner_rate());
    for (Eigen::Index j = 0; j <= i; ++j) {
      const double of_rates = i == j ? all[i]->variance() : all[i]->covariance(*all[j]);
      observed.covariance(i, j) = observed.covariance(j, i) = of_rates / (spread(i) * spread(j));
    }
  }
  return observed;
}

/// The precision of a prior that keeps each knot near the line through its neighbours. The bend that it
/// expects is a share of the change around the knot, less what noise explains. So it is the same at any
/// scale of the knob, pools the samples where little changes, and lets a cliff stand.
Eigen::MatrixXd stiffness_for(const std::vector<double>& knots, const Observed& observed) {
  constexpr double least_bend = 0.02;
  constexpr double bend_per_change = 0.2;
  const auto change_after = [&](Eigen::Index i) {
    const double step = observed.heights(i + 1) - observed.heights(i);
    const double noise = observed.covariance(i, i) + observed.covariance(i + 1, i + 1);
    return std::sqrt(std::max(step * step - noise, 0.0));
  };
  const Eigen::Index count = std::ssize(knots);
  Eigen::MatrixXd stiffness = Eigen::MatrixXd::Zero(count, count);
  for (Eigen::Index i = 1; i + 1 < count; ++i) {
    const double along = (knots[i] - knots[i - 1]) / (knots[i + 1] - knots[i - 1]);
    const double expected = least_bend + bend_per_change * (change_after(i - 1) + change_after(i));
    const Eigen::Vector3d bend = Eigen::Vector3d(along - 1, 1, -along) / expected;
    stiffness.block<3, 3>(i - 1, i - 1) += bend * bend.transpose();
  }
  return stiffness;
}

}  // namespace

Curve::Curve(const Samples& samples) {
  for (const auto& [value, sample] : samples) knots_.push_back(value);
  const Observed observed = observed_in(samples);
  const Eigen::Index count = std::ssize(knots_);
  const Eigen::MatrixXd stiffness = stiffness_for(knots_, observed);
  const Eigen::MatrixXd weights = observed.covariance.diagonal().cwiseInverse().asDiagonal();
  const Eigen::MatrixXd inverse = (weights + stiffness).llt().solve(Eigen::MatrixXd::Identity(count, count));
  const Eigen::MatrixXd smoother = inverse * weights;
  const Eigen::VectorXd heights = smoother * observed.heights;
  // The samples' noise, which is correlated through the maps, and the bends that smoothing may have hidden.
  const Eigen::MatrixXd covariance =
      smoother * observed.covariance * smoother.transpose() + inverse * stiffness * inverse;
  for (Eigen::Index i = 0; i < count; ++i) {
    heights_.push_back(heights(i));
    variances_.push_back(covariance(i, i));
    if (i + 1 < count) covariances_with_next_.push_back(covariance(i, i + 1));
  }
}

Reading Curve::at(double value) const {
  const std::size_t i = segment_of(value);
  const double upper = (value - knots_[i]) / (knots_[i + 1] - knots_[i]);
  const double lower = 1 - upper;
  const double variance = lower * lower * variances_[i] + upper * upper * variances_[i + 1] +
                          2 * lower * upper * covariances_with_next_[i];
  const double error = std::sqrt(std::max(variance, 0.0));
  const ai::Estimate height = ai::estimate_with_error(lower * heights_[i] + upper * heights_[i + 1], error);
  const double rate = rate_of(height.value);
  return {value, rate, error * rate * (1 - rate), rate_of(height.low), rate_of(height.high)};
}

std::vector<double> Curve::crossings(double rate) const {
  std::vector<double> found;
  if (rate <= 0 || rate >= 1) return found;
  const double height = log_odds_of(rate);
  for (std::size_t i = 0; i + 1 < knots_.size(); ++i) {
    if ((heights_[i] < height) != (heights_[i + 1] < height))
      found.push_back(
          std::lerp(knots_[i], knots_[i + 1], (height - heights_[i]) / (heights_[i + 1] - heights_[i])));
  }
  return found;
}

std::pair<double, double> Curve::bracket(double value) const {
  const std::size_t i = segment_of(value);
  return {knots_[i], knots_[i + 1]};
}

std::size_t Curve::segment_of(double value) const {
  return std::upper_bound(knots_.begin() + 1, knots_.end() - 1, value) - knots_.begin() - 1;
}

Trend trend_of(const Samples& samples) {
  // In standard errors. It is high because every pair of values gets a chance to pass it.
  constexpr double beyond_chance = 4;
  Trend trend;
  for (auto lower = samples.begin(); lower != samples.end(); ++lower) {
    for (auto upper = std::next(lower); upper != samples.end(); ++upper) {
      const Sample &a = lower->second, &b = upper->second;
      // A small sample near 0 or 1 understates its own variance, so both take that of their common rate.
      const auto in_a = static_cast<double>(a.matches()), in_b = static_cast<double>(b.matches());
      const double common = (a.inner_rate() * in_a + b.inner_rate() * in_b) / (in_a + in_b);
      const double variance = common * (1 - common) * (a.design_effect() / in_a + b.design_effect() / in_b);
      const double change = (b.rate() - a.rate()) / std::sqrt(variance);
      trend.rises = trend.rises || change > beyond_chance;
      trend.falls = trend.falls || change < -beyond_chance;
    }
  }
  return trend;
}

}  // namespace holmgang::lab::balancing

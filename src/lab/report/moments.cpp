#include "lab/report/moments.hpp"

#include <algorithm>
#include <cmath>

#include "lab/stats/student.hpp"

namespace holmgang::lab {

void Moments::add(double value) {
  const double before = value - mean_;
  mean_ += before / static_cast<double>(++count_);
  squares_ += before * (value - mean_);
}

std::optional<double> Moments::deviation() const {
  if (count_ < 2) return std::nullopt;
  return std::sqrt(squares_ / static_cast<double>(count_ - 1));
}

void RatioOfSums::add(double part, double whole) {
  const double before = part - parts_.mean();
  parts_.add(part);
  wholes_.add(whole);
  products_ += before * (whole - wholes_.mean());
  if (whole != 0) ++informative_;
}

std::optional<double> RatioOfSums::value() const {
  if (wholes_.mean() == 0) return std::nullopt;
  return parts_.mean() / wholes_.mean();
}

std::optional<ai::Estimate> RatioOfSums::estimate() const {
  constexpr std::int64_t fewest_observations = 10;
  const std::optional<double> ratio = value();
  if (!ratio || informative_ < fewest_observations) return std::nullopt;
  const auto count = static_cast<double>(wholes_.count());
  const double residuals = parts_.squares() - 2 * *ratio * products_ + *ratio * *ratio * wholes_.squares();
  const double error = std::sqrt(std::max(0.0, residuals) / (count * (count - 1))) / std::abs(wholes_.mean());
  const auto freedom = static_cast<double>(informative_ - 1);
  return ai::estimate_with_error(*ratio, error * student_widening(freedom));
}

}  // namespace holmgang::lab

#include "lab/balance/samples.hpp"

#include <algorithm>
#include <cmath>

#include "lab/stats/student.hpp"

namespace holmgang::lab::balancing {

void Sample::add(std::int64_t map, double points, std::int64_t matches) {
  for (Score* score : {&total_, &by_map_[map]}) {
    score->points += points;
    score->matches += matches;
  }
}

void Sample::add(const Sample& other) {
  for (const auto& [map, score] : other.by_map_) add(map, score.points, score.matches);
}

double Sample::variance() const {
  const auto count = static_cast<double>(maps());
  return std::max(independent_variance(), covariance(*this) * count / std::max(count - 1, 1.0));
}

double Sample::covariance(const Sample& other) const {
  double sum = 0;
  for (const auto& [map, score] : by_map_) {
    if (const auto shared = other.by_map_.find(map); shared != other.by_map_.end())
      sum += residual(score) * other.residual(shared->second);
  }
  return sum;
}

double Sample::lead_over(const Sample& other) const {
  double sum = 0, squares = 0;
  for (const auto& [map, score] : by_map_) {
    const double lead = score.points - other.by_map_.at(map).points;
    sum += lead;
    squares += lead * lead;
  }
  return squares == 0 ? 0 : sum / std::sqrt(squares);
}

ai::Estimate Sample::estimate() const {
  // Wilson's interval for as many independent matches as these are worth.
  const double freedom = std::max(static_cast<double>(maps()) - 1, 1.0);
  const double widening = student_widening(freedom);
  const double worth = std::ceil(static_cast<double>(matches()) / (design_effect() * widening * widening));
  const ai::Estimate wilson = ai::estimate_share(static_cast<std::uint64_t>(std::round(rate() * worth)),
                                                 static_cast<std::uint64_t>(worth));
  return {rate(), std::min(wilson.low, rate()), std::max(wilson.high, rate())};
}

double Sample::independent_variance() const {
  return inner_rate() * (1 - inner_rate()) / static_cast<double>(matches());
}

double Sample::residual(const Score& score) const {
  return (score.points - rate() * static_cast<double>(score.matches)) / static_cast<double>(matches());
}

}  // namespace holmgang::lab::balancing

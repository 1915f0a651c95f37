#include "lab/balance/steering.hpp"

#include <algorithm>
#include <cmath>

namespace holmgang::lab::balancing {
namespace {

/// The mean square of the miss, if this value were the answer.
double risk_of(const Reading& reading, const Aim& aim) {
  const double gap = reading.rate - aim.target;
  return gap * gap + reading.error * reading.error;
}

class Adviser {
 public:
  Adviser(const Knob& knob, const Samples& samples, const Curve& curve, const Aim& aim)
      : knob_(knob), samples_(samples), curve_(curve), aim_(aim) {}

  Advice advice() const {
    std::vector<double> candidates;
    for (const double crossing : curve_.crossings(aim_.target)) add_playable_near(crossing, candidates);
    const Reading knot = safest_of(curve_.knots());
    Advice advice{.best = knot, .crosses = !candidates.empty()};
    if (risk_of(knot, aim_) <= aim_.error * aim_.error) return advice;

    if (advice.crosses) advice.best = safest_of(candidates);
    advice.probes = advice.crosses ? probes_at_crossing(advice.best) : probes_around_peak(knot.value);
    if (advice.probes.empty() && (advice.best.error <= aim_.error || is_hopeless(advice.best, aim_)))
      return advice;

    const double known = aim_.error * aim_.error / (advice.best.error * advice.best.error);
    const double needed = matches_to_measure(advice.best.rate, aim_);
    advice.matches_left = needed * std::max(1 - known, 0.1);
    // A round at most triples what is known, since the answer may yet move away.
    if (advice.probes.empty())
      advice.order = order_at(advice.best.value, std::min(advice.matches_left, 2 * known * needed));
    return advice;
  }

 private:
  Reading safest_of(const std::vector<double>& values) const {
    return curve_.at(
        std::ranges::min(values, {}, [&](double value) { return risk_of(curve_.at(value), aim_); }));
  }

  /// The crossing in few digits, or where the knob has no values in between, the knots beside it.
  void add_playable_near(double crossing, std::vector<double>& values) const {
    const auto [lower, upper] = curve_.bracket(crossing);
    if (!knob_.between(lower, upper)) {
      values.insert(values.end(), {lower, upper});
      return;
    }
    const double rise = std::abs(curve_.at(upper).rate - curve_.at(lower).rate);
    const double slack = (upper - lower) * aim_.error / std::max(rise, aim_.error) / 5;
    values.push_back(std::clamp(knob_.rounded(crossing, slack), lower, upper));
  }

  bool is_steep(double lower, double upper) const {
    const Reading a = curve_.at(lower), b = curve_.at(upper);
    return std::abs(b.rate - a.rate) - std::sqrt(a.error * a.error + b.error * b.error) > aim_.steepest_rise;
  }

  void add_middle(double lower, double upper, std::vector<double>& values) const {
    if (const std::optional<double> middle = knob_.between(lower, upper)) values.push_back(*middle);
  }

  std::vector<double> probes_at_crossing(const Reading& best) const {
    std::vector<double> probes;
    for (const double crossing : curve_.crossings(aim_.target)) {
      const auto [lower, upper] = curve_.bracket(crossing);
      if (lower <= best.value && best.value <= upper && is_steep(lower, upper))
        add_middle(lower, upper, probes);
    }
    return probes;
  }

  /// Where the curve turns back before the target, it may get there between the knots.
  std::vector<double> probes_around_peak(double peak) const {
    std::vector<double> probes;
    if (peak == knob_.low || peak == knob_.high) return probes;
    const auto knot = std::ranges::find(curve_.knots(), peak);
    const double before = *(knot - 1), after = *(knot + 1);
    if (is_steep(before, peak) || is_steep(peak, after)) {
      add_middle(before, peak, probes);
      add_middle(peak, after, probes);
    }
    return probes;
  }

  /// Sharing the matches as the curve weighs the two knots tells as much as playing at the value itself.
  Order order_at(double value, double independent_matches) const {
    const auto [lower, upper] = curve_.bracket(value);
    const double share = (value - lower) / (upper - lower);
    const double effect =
        std::lerp(samples_.at(lower).design_effect(), samples_.at(upper).design_effect(), share);
    return {lower, upper, share, independent_matches * effect};
  }

  const Knob& knob_;
  const Samples& samples_;
  const Curve& curve_;
  const Aim& aim_;
};

}  // namespace

Advice advise(const Knob& knob, const Samples& samples, const Curve& curve, const Aim& aim) {
  return Adviser(knob, samples, curve, aim).advice();
}

double matches_to_measure(double rate, const Aim& aim) {
  constexpr double least_spread = 0.05;
  return std::max(rate * (1 - rate), least_spread) / (aim.error * aim.error);
}

bool is_hopeless(const Reading& reading, const Aim& aim) {
  return std::abs(reading.rate - aim.target) > 4 * (aim.error + reading.error);
}

}  // namespace holmgang::lab::balancing

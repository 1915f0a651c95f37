#include "lab/balance/directions.hpp"

#include <algorithm>
#include <cmath>

namespace holmgang::lab::balancing {
namespace {

class EffectMeter {
 public:
  EffectMeter(const Knobs& knobs, const PlayPoints& play)
      : knobs_(knobs), play_(play), ends_(knobs.size()), effects_(knobs.size(), Effect::unclear) {}

  /// No knob shows an effect where the agent always wins or always loses. So the others start in the middle,
  /// try their ends if that showed nothing, and then move to where the matches are even.
  std::vector<Effect> measure() {
    constexpr int most_halvings = 4;
    double share = 0.5, step = 0.25;
    double rate = look_at(share);
    for (const double end : {0.0, 1.0}) {
      if (unclear() == std::ssize(knobs_)) look_at(end);
    }
    for (int halving = 0; halving < most_halvings && unclear() > 0; ++halving, step /= 2) {
      share += rate < 0.5 ? step : -step;
      rate = look_at(share);
    }
    return effects_;
  }

 private:
  struct Ends {
    Sample low, high;
  };

  std::ptrdiff_t unclear() const { return std::ranges::count(effects_, Effect::unclear); }

  /// Tries the knobs that are still unclear, and returns the win rate over all those matches.
  double look_at(double share) {
    // In standard errors. It is high because each look gives chance another try.
    constexpr double clear_lead = 3;
    const Point base = point_along(aligned(knobs_, effects_), share);
    const auto moved = [&](std::size_t knob, double value) {
      Point point = base;
      point[knob] = value;
      return point;
    };
    std::vector<Point> points;
    for (std::size_t i = 0; i < knobs_.size(); ++i) {
      for (const Point& point : {moved(i, knobs_[i].low), moved(i, knobs_[i].high)}) {
        if (effects_[i] == Effect::unclear && std::ranges::count(points, point) == 0) points.push_back(point);
      }
    }
    const std::vector<Sample> samples = play_(points);
    const auto sample_at = [&](const Point& point) {
      return samples.at(std::ranges::find(points, point) - points.begin());
    };
    for (std::size_t i = 0; i < knobs_.size(); ++i) {
      if (effects_[i] != Effect::unclear) continue;
      ends_[i].low.add(sample_at(moved(i, knobs_[i].low)));
      ends_[i].high.add(sample_at(moved(i, knobs_[i].high)));
      const double lead = ends_[i].high.lead_over(ends_[i].low);
      if (std::abs(lead) >= clear_lead) effects_[i] = lead > 0 ? Effect::rises : Effect::falls;
    }
    Sample all;
    for (const Sample& sample : samples) all.add(sample);
    return all.rate();
  }

  const Knobs& knobs_;
  const PlayPoints& play_;
  std::vector<Ends> ends_;
  std::vector<Effect> effects_;
};

}  // namespace

std::vector<Effect> measure_effects(const Knobs& knobs, const PlayPoints& play) {
  return EffectMeter(knobs, play).measure();
}

Knobs aligned(Knobs knobs, const std::vector<Effect>& effects) {
  int votes_to_turn = 0;
  for (std::size_t i = 0; i < knobs.size(); ++i) {
    if (effects[i] == Effect::unclear) continue;
    const bool descends = effects[i] == Effect::falls;
    votes_to_turn += std::exchange(knobs[i].descends, descends) == descends ? -1 : 1;
  }
  for (std::size_t i = 0; i < knobs.size(); ++i) {
    if (effects[i] == Effect::unclear && votes_to_turn > 0) knobs[i].descends = !knobs[i].descends;
  }
  return knobs;
}

}  // namespace holmgang::lab::balancing

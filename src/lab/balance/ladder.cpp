#include "lab/balance/ladder.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace holmgang::lab::balancing {

Ladder::Ladder(Knobs knobs) : knobs_(std::move(knobs)), axis_(knobs_.at(0)) {
  if (!has_several()) return;
  axis_ = {.key = "position", .whole = std::ranges::all_of(knobs_, &Knob::whole), .name = "position"};
  if (!axis_.whole) return;
  axis_.high = 0;
  for (const Knob& knob : knobs_) axis_.high += knob.high - knob.low;
}

Point Ladder::at(double position) const {
  if (!has_several()) return {position};
  return axis_.whole ? after_steps(position) : point_along(knobs_, position);
}

/// Sainte-Laguë's method shares the steps out, so that each knob keeps pace and none ever steps back.
Point Ladder::after_steps(double steps) const {
  const double safe_share = std::max(steps - static_cast<double>(knobs_.size()), 0.0) / axis_.high;
  Point taken;
  taken.reserve(knobs_.size());
  for (const Knob& knob : knobs_) taken.push_back(std::round(safe_share * (knob.high - knob.low)));
  const auto next_due = [&](std::size_t i) { return (taken[i] + 0.5) / (knobs_[i].high - knobs_[i].low); };
  for (auto left = std::llround(steps - std::accumulate(taken.begin(), taken.end(), 0.0)); left > 0; --left) {
    std::size_t next = 0;
    for (std::size_t i = 1; i < taken.size(); ++i) next = next_due(i) < next_due(next) ? i : next;
    ++taken[next];
  }
  for (std::size_t i = 0; i < taken.size(); ++i)
    taken[i] = knobs_[i].from() + (knobs_[i].descends ? -taken[i] : taken[i]);
  return taken;
}

}  // namespace holmgang::lab::balancing

#pragma once

#include "lab/balance/knob.hpp"

namespace holmgang::lab::balancing {

/// Knobs that move together, as the one number that the search turns.
class Ladder {
 public:
  Ladder() = default;
  explicit Ladder(Knobs knobs);

  const Knobs& knobs() const { return knobs_; }
  bool has_several() const { return knobs_.size() > 1; }
  /// A lone knob is its own axis. That of several is a position from 0 to 1. If all are whole it counts steps
  /// instead, each of which moves one knob by one.
  const Knob& axis() const { return axis_; }
  Point at(double position) const;
  std::string text_at(double position) const { return point_text(knobs_, at(position)); }

 private:
  Point after_steps(double steps) const;

  Knobs knobs_;
  Knob axis_;
};

}  // namespace holmgang::lab::balancing

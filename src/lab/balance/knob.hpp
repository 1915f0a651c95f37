#pragma once

#include <optional>
#include <string>

#include "holmgang/engine/registry.hpp"

namespace holmgang::lab::balancing {

/// The number that is tuned, and its range.
struct Knob {
  std::string key;
  double low = 0;
  double high = 1;
  bool is_rule = false;  ///< Otherwise it is a parameter or seat option of the first agent.
  bool whole = false;
  std::string unit;

  Setting set_to(double value) const;
  /// A value with few digits near the middle of two others, unless they are too close to tell apart.
  std::optional<double> between(double lower, double upper) const;
  /// The value with the fewest digits within `slack` of `value`, or for a whole knob the nearest.
  double rounded(double value, double slack) const;
};

/// Reads `KEY=LOW..HIGH` for the plan's first agent or its rules, and checks that both ends can be played.
/// `whole` restricts it to whole numbers, whatever its type. Throws InputError.
Knob parse_knob(const Registry& registry, const MatchPlan& plan, std::string_view text, bool whole);

/// The plan with the knob at `value`.
MatchPlan turned(MatchPlan plan, const Knob& knob, double value);

}  // namespace holmgang::lab::balancing

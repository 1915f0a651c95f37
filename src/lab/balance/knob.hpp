#pragma once

#include <optional>
#include <string>

#include "holmgang/hosting.hpp"

namespace holmgang::lab::balancing {

/// A parameter or seat option of the first agent, a rule, or a parameter of the map's generator.
enum class KnobKind : std::uint8_t { agent, rule, map };
constexpr auto names_of(KnobKind /*unused*/) { return std::array{"agent", "rule", "map"}; }

/// A number that is tuned, and its range.
struct Knob {
  std::string key;
  double low = 0;
  double high = 1;
  KnobKind kind = KnobKind::agent;
  bool whole = false;
  std::string unit;
  std::string name;           ///< Unlike any other knob's: the key, with `map.` or if need be `rules.`.
  bool descends = false;      ///< Whether it runs from `high` to `low`.
  bool may_be_whole = false;  ///< A program's parameter, whose range does not rule that out.

  double from() const { return descends ? high : low; }
  double to() const { return descends ? low : high; }
  /// The value at a share of the way from `from` to `to`.
  double along(double share) const;
  /// A value with few digits near the middle of two others, unless they are too close to tell apart.
  std::optional<double> between(double lower, double upper) const;
  /// The value with the fewest digits within `slack` of `value`, or for a whole knob the nearest.
  double rounded(double value, double slack) const;
};

using Knobs = std::vector<Knob>;
/// A value for each knob.
using Point = std::vector<double>;

/// Reads each `KEY=FROM..TO`, and checks that both ends can be played. `whole` restricts them to whole
/// numbers whatever their type, except that one of several may have a decimal point. Throws InputError.
Knobs parse_knobs(const Registry& registry, const MatchSpec& match, const std::vector<std::string>& texts,
                  bool whole);

bool has_kind(const Knobs& knobs, KnobKind kind);
/// Every knob at that share of its way.
Point point_along(const Knobs& knobs, double share);
/// The match with the knobs at the point.
MatchSpec turned(MatchSpec match, const Knobs& knobs, const Point& point);
/// "aim_error=4, map.size=90".
std::string point_text(const Knobs& knobs, const Point& point);

}  // namespace holmgang::lab::balancing

#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "holmgang/tanks/senses.hpp"

namespace holmgang::tanks {

struct PathQuery {
  Vec2 to{};
  std::optional<Vec2> from;
  void fields(Fields& f);
};
struct LineQuery {
  Vec2 to{};
  std::optional<Vec2> from;
  void fields(Fields& f);
};
struct GroundQuery {
  float x = 0, z = 0;
  void fields(Fields& f);
};
struct LeadQuery {
  Vec2 target{}, velocity{};
  void fields(Fields& f);
};
using Query = std::variant<PathQuery, LineQuery, GroundQuery, LeadQuery>;

struct Route {
  std::vector<Vec3> points;  ///< Without the start.
  float length = 0;
  void fields(Fields& f);
};
/// The straight line between two tanks that stood at its ends. Other tanks are not considered.
struct Line {
  bool clear = false;     ///< For a shell.
  bool drivable = false;  ///< For a tank.
  void fields(Fields& f);
};
struct Ground {
  float height = 0;
  Vec3 nearest{};  ///< The point itself if a tank can drive there, else one close by.
  void fields(Fields& f);
};
struct Lead {
  float bearing = 0;
  void fields(Fields& f);
};
using Answer = std::variant<Route, Line, Ground, Lead>;

}  // namespace holmgang::tanks

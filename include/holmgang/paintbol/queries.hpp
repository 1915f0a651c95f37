#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "holmgang/paintbol/senses.hpp"

// Questions that are answered at once. `describe paintbol` explains each field.
namespace holmgang::paintbol {

struct GroundQuery {
  float x = 0, z = 0;
  void fields(Fields& f);
};
struct Ground {
  float height = 0;
  bool walkable = false;
  void fields(Fields& f);
};

struct PathQuery {
  Vec2 to{};
  std::optional<Vec2> from;
  void fields(Fields& f);
};
struct Route {
  std::vector<Vec3> points;  ///< Without the start.
  float length = 0;
  void fields(Fields& f);
};

struct LineQuery {
  Vec3 from{}, to{};
  void fields(Fields& f);
};
struct Line {
  bool clear = false;
  void fields(Fields& f);
};

struct HitChanceQuery {
  Seat target = 0;
  BodyPart part = BodyPart::chest;
  void fields(Fields& f);
};
/// For a shot fired now, as if nothing stood in the way.
struct HitChance {
  float chance = 0;    ///< Of hitting any part of the target.
  float headshot = 0;  ///< Of a headshot.
  bool clear = false;  ///< Whether the straight line reaches the target before anything else.
  void fields(Fields& f);
};

struct Refusal {
  std::string reason;
  void fields(Fields& f);
};

using Query = std::variant<GroundQuery, PathQuery, LineQuery, HitChanceQuery>;
using Answer = std::variant<Refusal, Ground, Route, Line, HitChance>;

}  // namespace holmgang::paintbol

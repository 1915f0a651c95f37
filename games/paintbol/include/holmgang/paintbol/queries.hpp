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

struct SurveyQuery {
  Vec2 at{};
  std::vector<Vec2> threats;
  void fields(Fields& f);
};
/// As ai::SpotAnalysis.
struct Survey {
  float height = 0, view = 0, exposure = 0, cover = 0;
  void fields(Fields& f);
};

struct HidingPlaceQuery {
  Vec3 threat{};
  float reach = 3;
  Stance stance = Stance::standing;
  void fields(Fields& f);
};
struct HidingPlace {
  Vec3 position{};
  void fields(Fields& f);
};

struct ThrowQuery {
  Vec3 at{};
  void fields(Fields& f);
};
struct Throw {
  float direction = 0, angle = 0, force = 0;
  std::vector<Vec3> flight;
  void fields(Fields& f);
};

struct Refusal {
  std::string reason;
  void fields(Fields& f);
};

using Query = std::variant<GroundQuery, PathQuery, LineQuery, HitChanceQuery, SurveyQuery, HidingPlaceQuery,
                           ThrowQuery>;
using Answer = std::variant<Refusal, Ground, Route, Line, HitChance, Survey, HidingPlace, Throw>;

}  // namespace holmgang::paintbol

#pragma once

#include <span>
#include <variant>
#include <vector>

#include "holmgang/tanks/senses.hpp"

namespace holmgang::tanks {

// A tick takes one order of each kind, and only one of the three that move the tank. Those three and the
// trigger last until they are replaced.

struct Drive {
  float throttle = 0, steering = 0;
  void fields(Fields& f);
};
/// Turns to a bearing by the shorter way, and holds it.
struct Head {
  float bearing = 0, throttle = 0;
  void fields(Fields& f);
};
/// Queues a grid A* search, then follows its path. Until it is served, the tank keeps to its last path.
struct MoveTo {
  float x = 0, z = 0;
  void fields(Fields& f);
};
struct Fire {
  static void fields(Fields& f);
};
/// While it is held, the gun fires whenever it is loaded.
struct Trigger {
  bool held = true;
  void fields(Fields& f);
};
struct Launch {
  std::optional<Seat> target;  ///< By default the nearest foe.
  void fields(Fields& f);
};
using Action = std::variant<Drive, Head, MoveTo, Fire, Trigger, Launch>;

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
  Vec2 at{};
  void fields(Fields& f);
};
using Query = std::variant<PathQuery, LineQuery, GroundQuery>;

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
using Answer = std::variant<Route, Line, Ground>;

struct Api {
  static constexpr const char* name = "tanks";
  using Rules = tanks::Rules;
  using Briefing = tanks::Briefing;
  using Observation = tanks::Observation;
  using Action = tanks::Action;
  using Query = tanks::Query;
  using Answer = tanks::Answer;

  static Verdict check(const Rules& rules, const Briefing& briefing, const Observation& observation,
                       std::span<const Action> earlier, const Action& action);
};

/// One tank, as its agent sees and commands it. References are valid for this turn only.
///
///   void act(Player& me) {
///     const SeenTank* foe = me.nearest_foe();
///     if (foe == nullptr) return;
///     if (me.distance_to(*foe) > 25 || !me.line_to(foe->position).clear) {
///       me.move_to(foe->position);
///     } else {
///       me.head(me.lead(*foe));
///       if (me.loaded()) me.fire();
///     }
///   }
class Player : public BasicPlayer<Api> {
 public:
  using BasicPlayer::BasicPlayer;

  // What I know.

  Seat id() const { return briefing().seat; }
  int team() const { return briefing().team; }
  float time() const { return observation().time; }
  const SeenTank& self() const { return tanks()[id()]; }
  Vec3 position() const { return self().position; }
  float facing() const { return self().facing; }
  int health() const { return self().health; }
  bool loaded() const { return observation().reload == 0; }
  /// Whether it has a missile left, none in flight, and a foe.
  bool can_launch() const;
  bool moving() const { return observation().destination.has_value(); }
  bool won() const { return observation().winner == team(); }

  // What I see.

  const std::vector<SeenTank>& tanks() const { return observation().tanks; }
  bool is_foe(const SeenTank& tank) const { return tank.alive && tank.team != team(); }
  /// Null while no foe is alive.
  const SeenTank* nearest_foe() const;
  float distance_to(const SeenTank& tank) const { return ground_distance(position(), tank.position); }
  /// The bearing at which a shell fired now would meet something that keeps its velocity.
  float lead(Vec3 target, Vec2 velocity) const;
  float lead(const SeenTank& tank) const { return lead(tank.position, tank.velocity()); }

  // What I can ask. A point that is not finite or far beyond any map throws std::invalid_argument.

  Route path_to(Vec3 point) const;
  Line line_to(Vec3 point) const;
  Ground ground_at(Vec3 point) const;

  // What I can do.

  Verdict drive(float throttle, float steering) { return order(Drive{throttle, steering}); }
  Verdict stop() { return order(Drive{}); }
  Verdict head(float bearing, float throttle = 0) { return order(Head{wrap_degrees(bearing), throttle}); }
  Verdict move_to(Vec3 point) { return order(MoveTo{point.x, point.z}); }
  Verdict fire() { return order(Fire{}); }
  Verdict trigger(bool held) { return order(Trigger{held}); }
  Verdict launch(std::optional<Seat> target = std::nullopt) { return order(Launch{target}); }
};

}  // namespace holmgang::tanks

#pragma once

#include <span>
#include <vector>

#include "holmgang/tanks/actions.hpp"
#include "holmgang/tanks/queries.hpp"

namespace holmgang::tanks {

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
  Vec2 map_size() const { return briefing().map_size; }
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
  float distance_to(Vec3 point) const { return ground_distance(position(), point); }
  float bearing_to(Vec3 point) const { return bearing(position(), point); }

  // What I see.

  const std::vector<SeenTank>& tanks() const { return observation().tanks; }
  const std::vector<SeenShell>& shells() const { return observation().shells; }
  const std::vector<SeenMissile>& missiles() const { return observation().missiles; }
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

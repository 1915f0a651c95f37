#pragma once

#include <optional>

#include "holmgang/tanks/player.hpp"

// Small habits that the bots share. Like the bots, they use only the public API.
namespace holmgang::tanks {

/// Leaving a range takes this many metres more than entering it.
inline constexpr float range_margin = 2;

/// Bounds the places, times and counts that a bot is given back from a save.
inline constexpr double largest_memory = 2e9;

/// What makes a bot easier to beat.
struct Handicap {
  float reaction_time = 0.4F;
  float aim_error = 2;

  void fields(Fields& f) {
    f("reaction_time", reaction_time)
        .range(0, 10)
        .unit("s")
        .help("Delay before it fires at a new target, and in noticing a change of course");
    f("aim_error", aim_error).range(0, 45).unit("degrees").help("Standard deviation of its shells' bearings");
  }
};

/// Aims and fires, as late and as badly as a handicap says.
class Gunner {
 public:
  /// Call it every turn, with the foe that it may be asked to shoot.
  void watch(Player& me, const Handicap& handicap, const SeenTank& foe, bool clear);
  /// The bearing to turn to, so as to hit with a shell fired next turn.
  float aim(const Player& me, const SeenTank& foe) const;
  /// Fires if the gun is loaded, points there, and has had a clear line for the reaction time.
  void fire_if_aimed(Player& me, const Handicap& handicap, const SeenTank& foe);

  void fields(Fields& f) {
    f("target", target_);
    f("believed_velocity", believed_velocity_).range(-1000, 1000);
    f("error", error_).range(-1000, 1000);
    f("ready_at", ready_at_);
  }

 private:
  Seat target_ = -1;
  Vec2 believed_velocity_{};
  float error_ = 0;  ///< Of the next shot, in degrees.
  std::optional<float> ready_at_;
};

/// Moves a tank, and backs it out when it is stuck. Each call gives at most one order; make one a turn.
class Driver {
 public:
  /// Along a path, which it requests anew when the goal has moved.
  void travel(Player& me, Vec3 goal);
  /// Without a path: it only swerves from what is just ahead, so a dead end traps it.
  void charge(Player& me, Vec3 goal, bool drivable);
  /// Along a path to somewhere further from `threat`, until it is well out of a shell's range.
  void flee(Player& me, Vec3 threat);
  void face(Player& me, float direction, float throttle = 0);
  void halt(Player& me) { face(me, me.facing()); }

  void fields(Fields& f) {
    f("goal", goal_);
    f("requested_at", requested_at_);
    f("mark", mark_);
    f("mark_facing", mark_facing_).range(-180, 180);
    f("marked_at", marked_at_);
    f("stuck_at", stuck_at_);
    f("swerve", swerve_).range(-180, 180);
    f("swerved_from", swerved_from_);
    f("side", side_).range(-1, 1);
  }

 private:
  /// Whether it has given this turn's order, to get free.
  bool struggles(Player& me);
  float open_bearing(const Player& me, float wanted);

  std::optional<Vec3> goal_;
  float requested_at_ = 0;
  /// Where and when it last made headway.
  Vec3 mark_{};
  float mark_facing_ = 0, marked_at_ = 0;
  std::optional<float> stuck_at_;
  std::optional<float> swerve_;  ///< A bearing that it holds for some metres.
  Vec3 swerved_from_{};
  float side_ = 1;  ///< To which it swerves: 1 or -1.
};

}  // namespace holmgang::tanks

#pragma once

#include <optional>

#include "holmgang/tanks/player.hpp"

// Small habits that the bots share. Like the bots, they use only the public API.
namespace holmgang::tanks {

/// What makes a bot easier to beat.
struct Handicap {
  float reaction_time = 0.4F;
  float aim_error = 2;

  void fields(Fields& f);
};

/// Aims and fires, as late and as badly as a handicap says.
class Gunner {
 public:
  /// Call it every turn, with the foe that it may be asked to shoot.
  void watch(Player& me, const Handicap& handicap, const SeenTank& foe, bool clear);
  /// The bearing at which it believes that a shell would hit.
  float aim(const Player& me, const SeenTank& foe) const;
  /// Fires if the gun is loaded, points there, and has had a clear line for the reaction time.
  void fire_if_aimed(Player& me, const Handicap& handicap, const SeenTank& foe);

  void fields(Fields& f);

 private:
  Seat target_ = -1;
  Vec2 believed_velocity_{};
  float error_ = 0;
  std::optional<float> ready_at_;
};

/// Gets a tank to places. Each call gives at most one order.
class Driver {
 public:
  /// Along a path, which it requests anew when the goal has moved.
  void travel(Player& me, Vec3 goal);
  /// Straight on, turning first if the bearing is far off.
  void steer(Player& me, float bearing);

  void fields(Fields& f);

 private:
  std::optional<Vec2> goal_;
};

}  // namespace holmgang::tanks

#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "holmgang/engine/game.hpp"
#include "holmgang/tanks/senses.hpp"
#include "holmgang/world/grid_path.hpp"
#include "rules/drive.hpp"
#include "rules/missile_course.hpp"

namespace holmgang::tanks {

/// To the nearest tick, and at least one.
inline int ticks_in(float seconds) {
  return std::max(1, static_cast<int>(std::lround(seconds * ticks_per_second)));
}
inline float seconds_in(int ticks) { return static_cast<float>(ticks) / ticks_per_second; }

/// A longer path is cut off, and searched again from its end.
inline constexpr std::size_t most_corners = 64;

/// The lasting order that moves a tank: a destination, else a bearing, else the controls alone.
struct Helm {
  Controls controls;
  std::optional<float> bearing;
  std::optional<Vec2> destination;
  std::optional<Vec2> path_goal;  ///< The destination that `path` leads all the way to.
  std::vector<Vec2> path;         ///< The corners ahead, the next one last.
  int stalled = 0;                ///< Ticks for which it has pushed without getting on.
  int backing = 0;                ///< Ticks left of backing away from what stalled it.

  void fields(Fields& f);
};

struct Tank {
  int life = 0;
  Level level = Level::beginner;
  int health = 0;
  int missiles = 0;
  Vec3 position{};
  Motion motion;
  Vec2 step{};  ///< How far it really came in the last tick.
  Helm helm;
  bool trigger = false;
  int reload = 0, repair = 0;  ///< Ticks until each.
  std::optional<int> hit_at;
  Vec3 post{};

  bool alive() const { return health > 0; }
  Vec2 place() const { return on_ground(position); }
  Vec3 gun() const { return raised(position, gun_height); }
  void fields(Fields& f);
};

struct Shell {
  SeenShell seen;
  float reach = 0;  ///< Metres until it meets the map or is spent.

  void fields(Fields& f);
};

struct Missile {
  bool flying = false;
  bool homing = false;  ///< Until its target is destroyed.
  SeenMissile seen;
  int age = 0;
  Course course;
  int next = 0;  ///< The point of the course's curve that it is flying to.

  void fields(Fields& f);
};

/// The search for the first seat in the queue.
struct PathJob {
  GridSearch search;
  Vec2 goal{};

  void fields(Fields& f);
};

struct State {
  Random random;
  int tick = 0;
  // By seat.
  std::vector<Tank> tanks;
  std::vector<Missile> missiles;
  std::vector<Tally> tallies;

  std::vector<Shell> shells;
  int shots = 0;
  std::vector<Seat> path_queue;
  std::optional<PathJob> path_job;
  int spawn_wait = 0;  ///< In ticks.
  std::optional<Ending> ending;

  int seats() const { return static_cast<int>(tanks.size()); }
  void fields(Fields& f);
};

}  // namespace holmgang::tanks

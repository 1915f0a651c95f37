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

// The ranges in the field lists are what a saved state is held to.
inline constexpr double farthest_saved = 20'000;
inline constexpr double largest_saved_count = 2e9;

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

  void fields(Fields& f) {
    f("throttle", controls.throttle).range(-1, 1);
    f("steering", controls.steering).range(-1, 1);
    f("bearing", bearing);
    f("destination", destination);
    f("path_goal", path_goal);
    f("path", path).at_most(most_corners);
    f("stalled", stalled);
    f("backing", backing);
  }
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
  void fields(Fields& f) {
    f("life", life).range(0, largest_saved_count);
    f("level", level);
    f("health", health).range(0, 10'000);
    f("missiles", missiles).range(0, 100);
    f("position", position);
    f("facing", motion.facing);
    f("speed", motion.speed).range(-50, 50);
    f("step", step);
    f("helm", helm);
    f("trigger", trigger);
    f("reload", reload).range(0, largest_saved_count);
    f("repair", repair).range(0, largest_saved_count);
    f("hit_at", hit_at).range(0, largest_saved_count);
    f("post", post);
  }
};

struct Shell {
  SeenShell seen;
  float reach = 0;  ///< Metres until it meets the map or is spent.

  void fields(Fields& f) {
    seen.fields(f);
    f("reach", reach);
  }
};

struct Missile {
  bool flying = false;
  bool homing = false;  ///< Until its target is destroyed.
  SeenMissile seen;
  int age = 0;
  Course course;
  int next = 0;  ///< The point of the course's curve that it is flying to.

  void fields(Fields& f) {
    f("flying", flying);
    f("homing", homing);
    seen.fields(f);
    f("age", age).range(0, largest_saved_count);
    f("controls", course.controls).range(-farthest_saved, farthest_saved).at_most(Course::most_controls);
    f("curve", course.curve).range(-farthest_saved, farthest_saved).at_most(Course::most_points);
    f("next", next).range(0, Course::most_points);
  }
};

/// The search for the first seat in the queue.
struct PathJob {
  GridSearch search;
  Vec2 goal{};

  void fields(Fields& f) {
    f("search", search);
    f("goal", goal).range(0, farthest_saved);
  }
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
  void fields(Fields& f) {
    f("random", random);
    f("tick", tick).range(0, largest_saved_count);
    f("tanks", tanks).range(-farthest_saved, farthest_saved);
    f("missiles", missiles);
    f("tallies", tallies).range(0, largest_saved_count);
    f("shells", shells);
    f("shots", shots).range(0, largest_saved_count);
    f("path_queue", path_queue);
    f("path_job", path_job);
    f("spawn_wait", spawn_wait).range(0, largest_saved_count);
    f("ending", ending);
  }
};

}  // namespace holmgang::tanks

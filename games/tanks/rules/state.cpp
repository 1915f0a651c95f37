#include "rules/state.hpp"

// The ranges are what a saved state is held to.
namespace holmgang::tanks {
namespace {

constexpr double farthest_saved = 20'000;
constexpr double largest_saved_count = 2e9;

}  // namespace

void Helm::fields(Fields& f) {
  f("throttle", controls.throttle).range(-1, 1);
  f("steering", controls.steering).range(-1, 1);
  f("bearing", bearing);
  f("destination", destination);
  f("path_goal", path_goal);
  f("path", path).at_most(most_corners);
  f("stalled", stalled);
  f("backing", backing);
}

void Tank::fields(Fields& f) {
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

void Shell::fields(Fields& f) {
  seen.fields(f);
  f("reach", reach);
}

void Missile::fields(Fields& f) {
  f("flying", flying);
  f("homing", homing);
  seen.fields(f);
  f("age", age).range(0, largest_saved_count);
  f("controls", course.controls).range(-farthest_saved, farthest_saved).at_most(Course::most_controls);
  f("curve", course.curve).range(-farthest_saved, farthest_saved).at_most(Course::most_points);
  f("next", next).range(0, Course::most_points);
}

void PathJob::fields(Fields& f) {
  f("search", search);
  f("goal", goal).range(0, farthest_saved);
}

void State::fields(Fields& f) {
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

}  // namespace holmgang::tanks

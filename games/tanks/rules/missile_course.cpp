#include "rules/missile_course.hpp"

#include <algorithm>

#include "holmgang/tanks/rules.hpp"

namespace holmgang::tanks {
namespace {

/// The start, two handles for each segment, and the target. Segments join halfway between two handles, which
/// makes the joints smooth.
class Handles {
 public:
  Handles(const Terrain& terrain, const RayCaster& rays, Vec3 from, Vec3 direction, Vec3 to) : rays_(rays) {
    const float distance = glm::distance(from, to);
    segments_ = std::min(1 + static_cast<int>(distance / segment_length), int{Course::most_segments});
    const int steps = last();
    points_[0] = from;
    points_[1] = from + direction * std::min(distance / static_cast<float>(steps), segment_length / 2);
    for (int i = 2; i < steps; ++i)
      points_[i] =
          points_[1] + (to - points_[1]) * (static_cast<float>(i - 1) / static_cast<float>(steps - 1));
    points_[steps] = to;
    for (int i = 1; i < steps; ++i)
      points_[i].y = std::max(points_[i].y, terrain.height_at(on_ground(points_[i])) + gun_height);
  }

  /// Lifts each point until the rays to it and one step beyond it are clear.
  void lift_over_obstacles() {
    for (int i = 0; i < last(); ++i) {
      while (!passes(points_[i], points_[i + 1]) && lift(i, i + 1)) {
      }
    }
  }

  /// A curve cuts the corners between its handles, so it may be blocked where they are not. Then this lifts
  /// them, and the course is to be traced again.
  bool trace(Course& course) {
    course.controls.assign(1, points_[0]);
    course.curve.assign(1, points_[0]);
    int blocked = -1;
    for (int first = 1; first < last(); first += 2) {
      const Vec3 end =
          first + 2 == last() ? points_[last()] : (points_[first + 1] + points_[first + 2]) / 2.F;
      const Cubic cubic{course.controls.back(), points_[first], points_[first + 1], end};
      course.controls.insert(course.controls.end(), cubic.begin() + 1, cubic.end());
      const std::size_t known = course.curve.size();
      flatten(cubic, tolerance, course.curve);
      for (std::size_t i = known; blocked < 0 && i < course.curve.size(); ++i) {
        if (!passes(course.curve[i - 1], course.curve[i])) blocked = first;
      }
    }
    return blocked < 0 || !lift(blocked, blocked + 1);
  }

 private:
  static constexpr float segment_length = 10;
  static constexpr float tolerance = 0.05F;
  static constexpr float clearance = 0.3F;
  static constexpr float lift_step = 1;
  static constexpr int most_lifts = 30;

  int last() const { return 2 * segments_ + 1; }

  bool passes(Vec3 from, Vec3 to) const {
    return rays_.clear(raised(from, -clearance), raised(to, -clearance)) && rays_.clear(from, to);
  }

  /// Whether either could still be lifted. The start and the target never move.
  bool lift(int one, int other) {
    bool lifted = false;
    for (const int i : {one, other}) {
      if (i == 0 || i == last() || lifts_[i] == most_lifts) continue;
      points_[i].y += lift_step;
      ++lifts_[i];
      lifted = true;
    }
    return lifted;
  }

  const RayCaster& rays_;
  int segments_ = 1;
  std::array<Vec3, 2 * Course::most_segments + 2> points_{};
  std::array<int, 2 * Course::most_segments + 2> lifts_{};
};

}  // namespace

void plan_course(const Terrain& terrain, const RayCaster& rays, Vec3 from, Vec3 direction, Vec3 to,
                 Course& course) {
  Handles handles(terrain, rays, from, direction, to);
  handles.lift_over_obstacles();
  while (!handles.trace(course)) {
  }
}

}  // namespace holmgang::tanks

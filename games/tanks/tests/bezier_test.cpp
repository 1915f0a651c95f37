#include "rules/bezier.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "holmgang/core/random.hpp"

namespace holmgang::tanks::test {
namespace {

/// By Bernstein's polynomials, which `flatten` does not use.
Vec3 point_of_cubic(const Cubic& cubic, float t) {
  const float s = 1 - t;
  return cubic[0] * (s * s * s) + cubic[1] * (3 * s * s * t) + cubic[2] * (3 * s * t * t) +
         cubic[3] * (t * t * t);
}

std::vector<Vec3> flattened(const Cubic& cubic, float tolerance) {
  std::vector<Vec3> points{cubic[0]};
  flatten(cubic, tolerance, points);
  return points;
}

float flattening_error(const Cubic& cubic, float tolerance) {
  const std::vector<Vec3> points = flattened(cubic, tolerance);
  float worst = 0;
  for (int sample = 0; sample <= 100; ++sample) {
    const Vec3 exact = point_of_cubic(cubic, static_cast<float>(sample) / 100);
    float nearest = 1e9F;
    for (std::size_t i = 1; i < points.size(); ++i)
      nearest = std::min(nearest, distance_to_segment(exact, points[i - 1], points[i]));
    worst = std::max(worst, nearest);
  }
  return worst;
}

float midpoint_off_chord(const Cubic& cubic) {
  return distance_to_segment(point_of_cubic(cubic, 0.5F), cubic[0], cubic[3]);
}

TEST(Flattening, AStraightCurveIsOnePiece) {
  EXPECT_EQ(flattened({{{0, 0, 0}, {1, 1, 1}, {7, 7, 7}, {9, 9, 9}}}, 0.05F).size(), 2);
  EXPECT_EQ(flattened({}, 0.05F).size(), 2);
}

TEST(Flattening, IsNotFooledByAnSCurve) {
  const Cubic bend{{{0, 0, 0}, {3, 9, 0}, {6, -9, 0}, {9, 0, 0}}};
  ASSERT_EQ(midpoint_off_chord(bend), 0);
  EXPECT_LE(flattening_error(bend, 0.05F), 0.05F);
}

TEST(Flattening, IsNotFooledByALoop) {
  // It ends where it began, and passes there halfway too.
  const Cubic closed{{{0, 0, 0}, {8, 8, 0}, {-8, -8, 0}, {0, 0, 0}}};
  // Its handles cross, so it runs out, back through the middle of its chord, and out again.
  const Cubic crossed{{{0, 0, 0}, {20, 6, 0}, {-16, -6, 0}, {4, 0, 0}}};
  for (const Cubic& loop : {closed, crossed}) {
    ASSERT_EQ(midpoint_off_chord(loop), 0);
    EXPECT_LE(flattening_error(loop, 0.05F), 0.05F);
  }
  EXPECT_LE(flattening_error({{{0, 0, 0}, {10, 10, 0}, {-10, 10, 0}, {0, 0, 0}}}, 0.05F), 0.05F);
}

TEST(Flattening, FollowsACurveThatOvershootsAlongItsChord) {
  EXPECT_LE(flattening_error({{{0, 0, 0}, {30, 0, 0}, {-26, 0, 0}, {4, 0, 0}}}, 0.05F), 0.05F);
}

TEST(Flattening, SpendsItsPointsWhereTheCurveBends) {
  const Cubic hook{{{0, 0, 0}, {20, 0, 0}, {20, 0, 0}, {20, 2, 0}}};
  const std::vector<Vec3> points = flattened(hook, 0.01F);
  EXPECT_GT(glm::distance(points[0], points[1]), 4 * glm::distance(points.back(), points[points.size() - 2]));
  EXPECT_LT(flattened(hook, 0.2F).size(), points.size());
}

TEST(Flattening, KeepsAnyCurveWithinTheTolerance) {
  Random random(1);
  for (int round = 0; round < 50; ++round) {
    Cubic cubic;
    for (Vec3& point : cubic) {
      for (int axis = 0; axis < 3; ++axis) point[axis] = random.uniform(-15, 15);
    }
    ASSERT_LE(flattening_error(cubic, 0.05F), 0.05F) << round;
    ASSERT_EQ(flattened(cubic, 0.05F).back(), cubic[3]);
  }
}

}  // namespace
}  // namespace holmgang::tanks::test

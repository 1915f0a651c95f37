#include "holmgang/core/math.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <numbers>

namespace holmgang {
namespace {

constexpr double radians = std::numbers::pi / 180;

TEST(Trigonometry, SineAndCosineMatchTheStandardLibrary) {
  for (int step = -10'000; step <= 10'000; ++step) {
    const float angle = static_cast<float>(step) * 0.137F;
    ASSERT_NEAR(sin_degrees(angle), std::sin(angle * radians), 6e-8) << angle;
    ASSERT_NEAR(cos_degrees(angle), std::cos(angle * radians), 6e-8) << angle;
  }
}

TEST(Trigonometry, HugeAnglesLoseNoAccuracy) {
  for (const float angle : {1e6F, -123456789.F, 1e20F, 3e38F}) {
    EXPECT_NEAR(sin_degrees(angle), std::sin(std::fmod(double{angle}, 360) * radians), 6e-8) << angle;
  }
}

TEST(Trigonometry, RightAnglesAreExact) {
  EXPECT_EQ(heading(0), Vec2(1, 0));
  EXPECT_EQ(heading(90), Vec2(0, 1));
  EXPECT_EQ(heading(180), Vec2(-1, 0));
  EXPECT_EQ(heading(-90), Vec2(0, -1));
  EXPECT_EQ(heading(450), Vec2(0, 1));
}

TEST(Trigonometry, AnAngleThatIsNotFiniteGivesNan) {
  EXPECT_TRUE(std::isnan(sin_degrees(std::numeric_limits<float>::quiet_NaN())));
  EXPECT_TRUE(std::isnan(cos_degrees(std::numeric_limits<float>::infinity())));
}

TEST(Trigonometry, ArctangentMatchesTheStandardLibraryInEveryQuadrant) {
  for (int row = -50; row <= 50; ++row) {
    for (int column = -50; column <= 50; ++column) {
      const float y = static_cast<float>(row) * 0.31F;
      const float x = static_cast<float>(column) * 0.47F;
      ASSERT_NEAR(atan2_degrees(y, x), std::atan2(double{y}, double{x}) / radians, 1e-5) << y << ", " << x;
    }
  }
}

TEST(Trigonometry, AnglesIncludePlus180ButNotMinus180) {
  EXPECT_EQ(atan2_degrees(-0.F, -1), 180);
  EXPECT_EQ(atan2_degrees(-1e-30F, -1), 180);
  EXPECT_EQ(wrap_degrees(-180), 180);
  EXPECT_EQ(wrap_degrees(540), 180);
  EXPECT_EQ(wrap_degrees(181), -179);
  EXPECT_EQ(wrap_degrees(-730), -10);
}

TEST(Exponential, MatchesTheStandardLibrary) {
  for (int step = -5000; step <= 5000; ++step) {
    const double x = step * 0.1399;
    ASSERT_NEAR(exponential(x) / std::exp(x), 1, 1e-12) << x;
  }
  EXPECT_EQ(exponential(0), 1);
  EXPECT_EQ(exponential(-1e300), 0);
  EXPECT_TRUE(std::isinf(exponential(1e300)));
}

TEST(Logarithm, MatchesTheStandardLibrary) {
  for (int step = -5000; step <= 5000; ++step) {
    const double x = std::exp(step * 0.1399);
    ASSERT_NEAR(logarithm(x), std::log(x), 1e-14 * std::abs(std::log(x))) << x;
  }
}

TEST(Power, MatchesTheStandardLibraryAndIsExactForWholeNumbers) {
  for (const double base : {0.01, 0.9, 1., 2.5, 1000.}) {
    for (const double exponent : {-7., -0.5, 0., 0.3, 5., 64., 65.}) {
      EXPECT_NEAR(power(base, exponent) / std::pow(base, exponent), 1, 1e-12) << base << "^" << exponent;
    }
  }
  EXPECT_EQ(power(3, 20), 3486784401.);
}

TEST(NormalBelow, MatchesTheErrorFunction) {
  for (int step = -800; step <= 800; ++step) {
    const double x = step / 100.;
    ASSERT_NEAR(normal_below(x), std::erfc(-x / std::numbers::sqrt2) / 2, 1e-7) << x;
  }
}

TEST(Geometry, BearingsTurnFromXTowardsZAndIgnoreHeight) {
  EXPECT_EQ(bearing({1, 0, 1}, {1, 50, 4}), 90);
  EXPECT_EQ(ahead({1, 2, 3}, 90, 4), Vec3(1, 2, 7));
  EXPECT_EQ(ground_distance({0, 0, 0}, {3, 99, 4}), 5);
  EXPECT_GT(cross(heading(10), heading(20)), 0);
}

TEST(Geometry, TheNearestPointStaysOnTheSegment) {
  EXPECT_EQ(nearest_on_segment({1, 5}, {0, 0}, {4, 0}), Vec2(1, 0));
  EXPECT_EQ(nearest_on_segment({-3, 5}, {0, 0}, {4, 0}), Vec2(0, 0));
  EXPECT_EQ(nearest_on_segment({9, 5}, {0, 0}, {4, 0}), Vec2(4, 0));
  EXPECT_EQ(nearest_on_segment({9, 5}, {2, 2}, {2, 2}), Vec2(2, 2));
}

}  // namespace
}  // namespace holmgang

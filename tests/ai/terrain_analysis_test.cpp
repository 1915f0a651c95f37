#include "holmgang/ai/terrain_analysis.hpp"

#include <gtest/gtest.h>

namespace holmgang::ai {
namespace {

/// Level ground with a thin wall along x = 0, and water beyond x = 100.
Surroundings walled_plain(float wall) {
  return {[](Vec2 point) { return point.x > 100 ? std::nullopt : std::optional(0.F); },
          [wall](Vec3 from, Vec3 to) {
            return (from.x < 0) == (to.x < 0) || from.y + (to.y - from.y) * from.x / (from.x - to.x) > wall;
          }};
}

std::vector<float> figures_of(const Surroundings& surroundings, Vec2 spot, const std::vector<Vec2>& threats) {
  const std::optional<SpotAnalysis> found = analyse_spot(surroundings, spot, threats);
  return found ? std::vector{found->height, found->view, found->exposure, found->cover}
               : std::vector<float>{};
}

TEST(TerrainAnalysis, OpenGroundHasFullViewAndExposureButNoCover) {
  EXPECT_EQ(figures_of(walled_plain(0), {-1, 0}, {{19, 0}}), (std::vector<float>{0, 1, 1, 0}));
}

TEST(TerrainAnalysis, AChestHighWallLeavesTheViewAndShowsOnlyTheHead) {
  EXPECT_EQ(figures_of(walled_plain(1.4F), {-1, 0}, {{19, 0}}), (std::vector<float>{0, 1, 1.F / 3, 1}));
}

TEST(TerrainAnalysis, ALowWallHidesOnlyTheLegsAndAHighOneAll) {
  EXPECT_EQ(figures_of(walled_plain(0.8F), {-1, 0}, {{19, 0}}), (std::vector<float>{0, 1, 2.F / 3, 0}));
  EXPECT_EQ(figures_of(walled_plain(3), {-1, 0}, {{19, 0}}), (std::vector<float>{0, 0, 0, 0}));
}

TEST(TerrainAnalysis, AveragesOverTheThreatsWhoCanStandWhereTheyAre) {
  EXPECT_EQ(figures_of(walled_plain(1.4F), {-1, 0}, {{19, 0}, {-20, 0}, {200, 0}}),
            (std::vector<float>{0, 1, 2.F / 3, 0.5F}));
  EXPECT_EQ(figures_of(walled_plain(0), {0, 0}, {{200, 0}}), (std::vector<float>{0, 0, 0, 0}));
  EXPECT_TRUE(figures_of(walled_plain(0), {200, 0}, {{0, 0}}).empty());
}

TEST(TerrainAnalysis, HeightIsMeasuredFromTheThreatsAllRound) {
  const Surroundings cone{[](Vec2 point) { return -0.1F * glm::length(point); },
                          [](Vec3, Vec3) { return true; }};
  // Half stand 20 m away, and half 40 m.
  EXPECT_NEAR(figures_of(cone, {0, 0}, threats_all_round({0, 0}, 50)).at(0), 3, 1e-5);
}

constexpr Vec3 watching_eye{30, 1.65F, 0};

TEST(HidingPlace, IsWhereOneStandsIfTheGroundHidesThat) {
  EXPECT_EQ(find_hiding_place(walled_plain(1.4F), {}, watching_eye, {-1, 0}, 3, 1), Vec3(-1, 0, 0));
  EXPECT_FALSE(find_hiding_place(walled_plain(1.4F), {}, watching_eye, {-1, 0}, 3, 1.65F));
}

TEST(HidingPlace, IsAStepBackBehindTheGroundIfThatIsWithinReach) {
  EXPECT_EQ(find_hiding_place(walled_plain(3), {}, watching_eye, {2, 0}, 3, 1.65F), Vec3(-1, 0, 0));
  EXPECT_FALSE(find_hiding_place(walled_plain(3), {}, watching_eye, {2, 0}, 1, 1.65F));
}

TEST(HidingPlace, IsTheNearestPointOfAFarObstaclesShadow) {
  const std::vector<Obstacle> trunk{{{15, 0, 0}, 0.3F, 6}};
  EXPECT_EQ(find_hiding_place(walled_plain(0), trunk, watching_eye, {2, 2}, 3, 1.65F), Vec3(2, 0, 0));
  EXPECT_FALSE(find_hiding_place(walled_plain(0), trunk, watching_eye, {2, 4}, 3, 1.65F));
}

TEST(HidingPlace, ALowBushHidesOnlyOneWhoCrouches) {
  const std::vector<Obstacle> bush{{{4, 0, 0}, 1, 1.3F}};
  EXPECT_EQ(find_hiding_place(walled_plain(0), bush, watching_eye, {2, 1}, 3, 1), Vec3(2, 0, 0));
  EXPECT_FALSE(find_hiding_place(walled_plain(0), bush, watching_eye, {2, 1}, 3, 1.65F));
}

}  // namespace
}  // namespace holmgang::ai

#include <gmock/gmock.h>

#include "scene.hpp"

namespace holmgang::paintbol::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

/// Behind a player at (10, 20) who faces -x: a wall at x = 20, a ridge at x = 50 and a lake around (80, 20).
SharedMap landscape() {
  Terrain terrain = field_terrain();
  add_ridge(terrain, 50, 3);
  add_lake(terrain, {75, 15}, {85, 25});
  return map_of(terrain, {low_wall(20, 20, 16)});
}

constexpr Spot back_turned{10, 20, 180};
constexpr Vec3 in_the_wall{20, 0, 20};

TEST(KnowingTheMap, ByDefaultTellsHeightAndWalkabilityOfBareGround) {
  Scene scene({back_turned}, {}, {}, landscape());
  const Player me = scene.me(0);
  EXPECT_NEAR(must(me.ground_at({48, 0, 20})).height, 2, 0.01);
  EXPECT_TRUE(must(me.ground_at({48, 0, 20})).walkable);
  EXPECT_FALSE(must(me.ground_at({80, 0, 20})).walkable);
  EXPECT_TRUE(must(me.ground_at(in_the_wall)).walkable);
  EXPECT_THAT(me.briefing().objects, IsEmpty());
}

TEST(KnowingTheMap, ByDefaultLinesMeetTheGroundButNoObjectOrPlayer) {
  Scene scene({back_turned}, {{25, 20}}, {}, landscape());
  EXPECT_TRUE(must(scene.me(0).line({10, 1, 20}, {30, 1, 20})).clear);
  EXPECT_FALSE(must(scene.me(0).line({40, 1, 20}, {60, 1, 20})).clear);
  EXPECT_TRUE(must(scene.me(0).line({40, 4, 20}, {60, 4, 20})).clear);
}

TEST(KnowingTheMap, PathsLeadAroundUnseenObjects) {
  Scene scene({back_turned}, {}, {}, landscape());
  ASSERT_THAT(scene.me(0).seen_objects(), IsEmpty());
  const Route route = must(scene.me(0).path_to({30, 0, 20}));
  const float past_the_walls_end = 2 * glm::length(Vec2(10, 8));
  EXPECT_GT(route.length, past_the_walls_end);
  EXPECT_LT(route.length, 1.2F * past_the_walls_end);
  EXPECT_LT(glm::distance(route.points.back(), Vec3(30, 0, 20)), 0.01F);
}

TEST(KnowingTheMap, APathMayStartAnywhere) {
  Scene scene({back_turned}, {});
  EXPECT_NEAR(std::get<Route>(scene.me(0).ask(PathQuery{{60, 10}, Vec2(63, 14)})).length, 5, 0.05);
}

TEST(KnowingTheMap, FullKnowledgeIncludesObjectsButNotPlayers) {
  Scene scene({back_turned}, {{25, 20}}, {.map_knowledge = MapKnowledge::full}, landscape());
  const Player me = scene.me(0);
  EXPECT_EQ(only(me.briefing().objects).position, in_the_wall);
  EXPECT_FALSE(must(me.ground_at(in_the_wall)).walkable);
  EXPECT_TRUE(must(me.ground_at({25, 0, 20})).walkable);
  EXPECT_FALSE(must(me.line({10, 1, 20}, {30, 1, 20})).clear);
  EXPECT_TRUE(must(me.line({22, 1, 20}, {30, 1, 20})).clear);
}

TEST(KnowingTheMap, WithNoneOnlyWhatRestsOnSightIsAnswered) {
  Scene scene({back_turned}, {{5, 20}}, {.map_knowledge = MapKnowledge::none}, landscape());
  const Player me = scene.me(0);
  for (const Query& query : std::vector<Query>{GroundQuery{5, 5}, PathQuery{{5, 5}}, LineQuery{}})
    EXPECT_THAT(reason_of(me.ask(query)), HasSubstr("map_knowledge"));
  EXPECT_FALSE(me.ground_at({5, 0, 5}));
  EXPECT_THAT(me.briefing().objects, IsEmpty());
  EXPECT_TRUE(me.hit_chance(scene.seen(0, 1)));
}

TEST(KnowingTheMap, PointsOffTheMapAreRefused) {
  Scene scene({back_turned}, {});
  for (const Query& query :
       std::vector<Query>{GroundQuery{-1, 5}, PathQuery{{5, 41}}, PathQuery{{5, 5}, Vec2(101, 5)}})
    EXPECT_THAT(reason_of(scene.me(0).ask(query)), HasSubstr("outside the map"));
}

}  // namespace
}  // namespace holmgang::paintbol::test

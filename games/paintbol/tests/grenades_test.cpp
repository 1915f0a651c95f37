#include <gmock/gmock.h>

#include <cmath>

#include "scene.hpp"

namespace holmgang::paintbol::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;
using testing::UnorderedElementsAre;

/// Runs until the only grenade has burst, and gives the place.
Vec3 burst_point(Scene& scene) {
  scene.run(8);
  return only(scene.events<BurstEvent>()).position;
}

TEST(Grenades, FlyBallisticallyAtUpToTwentyMetresASecond) {
  for (const auto& [angle, force] :
       {std::pair(45.F, 1.F), {45.F, 0.5F}, {0.F, 1.F}, {70.F, 0.8F}, {-20.F, 1.F}}) {
    Scene scene({{10, 10}}, {});
    const float rising = 20 * force * sin_degrees(angle);
    const float flight = (rising + std::sqrt(rising * rising + 2 * 9.81F * scene.me(0).eyes().y)) / 9.81F;
    const Vec3 expected = ahead(scene.position(0), 30, 20 * force * cos_degrees(angle) * flight);
    scene.me(0).throw_grenade(30, angle, force);
    EXPECT_LT(glm::distance(burst_point(scene), expected), 0.1F) << angle << " degrees, force " << force;
  }
}

TEST(Grenades, FlyAsTheQueryForetells) {
  Scene scene({{10, 10}}, {});
  const auto lob = std::get<Throw>(scene.me(0).ask(ThrowQuery{{25, 0, 10}}));
  ASSERT_GT(lob.flight.size(), 6U);
  scene.me(0).throw_grenade(lob.direction, lob.angle, lob.force);
  scene.run(0.5F);
  EXPECT_THAT(lob.flight, testing::Contains(only(scene.me(0).seen_grenades()).position));
  EXPECT_LT(glm::distance(burst_point(scene), Vec3(25, 0, 10)), 0.1F);
}

TEST(Grenades, BurstTwoSecondsAfterLanding) {
  Scene scene({{10, 20}}, {});
  scene.me(0).throw_grenade(0, 45, 0.7F);
  ASSERT_TRUE(scene.run_until(5, [&] { return only(scene.me(0).seen_grenades()).landed; }));
  scene.run(1.9F);
  EXPECT_THAT(scene.events<BurstEvent>(), IsEmpty());
  scene.run(one_tick);
  EXPECT_THAT(scene.events<BurstEvent>(), SizeIs(1));
  EXPECT_THAT(scene.me(0).seen_grenades(), IsEmpty());
}

TEST(Grenades, HitEveryoneWithinSixMetres) {
  Scene scene({{20, 20}, {20, 25.9F}, {20, 13.9F}}, {{25.9F, 20}, {13.9F, 20}});
  scene.me(0).throw_grenade(0, 0, 0);
  scene.run(3);
  EXPECT_THAT(scene.victims(), UnorderedElementsAre(0, 1, 3));
  for (const HitEvent& hit : scene.hits()) {
    EXPECT_EQ(hit.attacker, 0);
    EXPECT_EQ(hit.attack, Attack::grenade);
  }
}

TEST(Grenades, MissWhoeverRunsAwayInTime) {
  Scene scene({{20, 20}}, {{22, 20}});
  scene.me(0).throw_grenade(0, 0, 0);
  scene.me(1).move_to({40, 0, 20}, Pace::run);
  scene.run(3);
  EXPECT_THAT(scene.victims(), ElementsAre(0));
}

TEST(Grenades, DropInFrontOfAnObject) {
  Scene scene({{10, 20}}, {}, {}, field({tree(20, 20)}));
  scene.me(0).throw_grenade(0, 15, 1);
  const Vec3 burst = burst_point(scene);
  EXPECT_NEAR(burst.x, 19, 0.5);
  EXPECT_FLOAT_EQ(burst.y, 0);
}

TEST(Grenades, ClearALowObject) {
  Scene scene({{10, 20}}, {}, {}, field({low_wall(20, 20)}));
  scene.me(0).throw_grenade(0, 15, 1);
  EXPECT_GT(burst_point(scene).x, 30);
}

TEST(Grenades, LandOnASlopeInTheirWay) {
  Terrain terrain = field_terrain();
  add_ridge(terrain, 26, 6);
  Scene scene({{10, 20}}, {}, {}, map_of(terrain));
  scene.me(0).throw_grenade(0, 15, 1);
  const Vec3 burst = burst_point(scene);
  EXPECT_LT(burst.x, 26);
  EXPECT_GT(burst.y, 1);
  EXPECT_NEAR(burst.y, terrain.height_at(on_ground(burst)), 0.01);
}

TEST(Grenades, StayOnTheMap) {
  Scene scene({{10, 20}}, {});
  scene.me(0).throw_grenade(180, 45, 1);
  EXPECT_LT(glm::distance(burst_point(scene), Vec3(0, 0, 20)), 0.01F);
}

TEST(Grenades, StillCountForAThrowerWhoIsOut) {
  Scene scene({{10, 20}, {90, 5}}, {{11, 20, 180}, {30, 25}}, {.lives = 1});
  scene.me(0).throw_grenade_at(scene.position(3));
  scene.me(2).melee();
  scene.run(5);
  EXPECT_THAT(scene.victims(), ElementsAre(0, 3));
  EXPECT_EQ(scene.stats(0).tally.grenade_hits, 1);
}

TEST(ThrowGrenadeAt, LandsOnItsPointFromEitherStance) {
  for (const Stance stance : {Stance::standing, Stance::crouched}) {
    for (const float distance : {0.F, 3.F, 12.F, 25.F, 33.F, 40.F}) {
      Scene scene({{10, 30}}, {});
      scene.avatar(0).stance = stance;
      const Vec3 point = ahead(scene.position(0), -25, distance);
      ASSERT_TRUE(scene.me(0).throw_grenade_at(point));
      EXPECT_LT(glm::distance(burst_point(scene), point), 0.3F) << distance;
    }
  }
}

TEST(ThrowGrenadeAt, AllowsForHeight) {
  Terrain terrain = field_terrain();
  add_ridge(terrain, 30, 6);
  const SharedMap map = map_of(terrain);
  for (const auto& [from, to] : {std::pair(10.F, 28.F), {30.F, 60.F}}) {
    Scene scene({{from, 20}}, {}, {}, map);
    const Vec3 point = terrain.surface_at({to, 20});
    scene.me(0).throw_grenade_at(point);
    EXPECT_LT(glm::distance(burst_point(scene), point), 0.3F) << from;
  }
}

TEST(ThrowGrenadeAt, ThrowsAsFarAsItCanAtAPointOutOfReach) {
  Scene scene({{10, 20}}, {});
  ASSERT_TRUE(scene.me(0).throw_grenade_at({90, 0, 20}));
  EXPECT_GT(burst_point(scene).x - 10, 20 * 20 / 9.81F);
}

}  // namespace
}  // namespace holmgang::paintbol::test

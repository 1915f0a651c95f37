#include "holmgang/world/navmesh.hpp"
#include "holmgang/world/rays.hpp"
#include "support/scratch.hpp"
#include "world/object_mesh.hpp"
#include "world/ray_reference.hpp"
#include "world/samples.hpp"

namespace holmgang::test {
namespace {

/// 3 m high and 1 m thick.
Object wall_at(Vec3 position, float bearing, float length = 10) {
  return {.kind = ObjectKind::wall, .position = position, .bearing = bearing, .slab = {length, 3, 1}};
}

/// Rough ground and its objects, with walls of every size among them.
Map rough_map_with_walls() {
  const SharedMap rough = rough_map(15, 12, 4, 5);
  std::vector<Object> objects = rough->objects();
  Random random(5);
  for (int i = 0; i < 12; ++i) {
    const Vec3 position = rough->terrain().surface_at(point_within(rough->terrain().size(), random));
    Object& wall = objects.emplace_back(wall_at(position, 45.F * static_cast<float>(i)));
    if (i >= 4) wall.bearing = random.direction();
    wall.bearing = wrap_degrees(wall.bearing);
    wall.slab = {random.uniform(1, 25), random.uniform(1, 6), random.uniform(0.1F, 2)};
  }
  return {rough->terrain(), objects};
}

TEST(WallRays, StopAtTheFaceTheEndAndTheTop) {
  const Map map(Terrain::flat(40, 40), {wall_at({20, 0, 20}, 90)});
  const RayCaster caster(map);
  EXPECT_NEAR(caster.cast({0, 1, 20}, {40, 1, 20}).value().share * 40, 19.5, 1e-3);
  EXPECT_NEAR(caster.cast({20, 1, 0}, {20, 1, 40}).value().share * 40, 15, 1e-3);
  EXPECT_NEAR(caster.cast({20, 10, 20}, {20, 0, 20}).value().share * 10, 7, 1e-3);
  EXPECT_EQ(caster.cast({20, 1, 20}, {30, 1, 20}).value().share, 0);
  EXPECT_FALSE(caster.clear({0, 2.99F, 24.99F}, {40, 2.99F, 24.99F}));
  EXPECT_TRUE(caster.clear({0, 3.01F, 20}, {40, 3.01F, 20}));
  EXPECT_TRUE(caster.clear({0, 1, 25.01F}, {40, 1, 25.01F}));
  EXPECT_TRUE(caster.clear({0, 1, 20}, {19.49F, 1, 20}));
}

TEST(WallRays, AgreeWithBruteForce) {
  const Map map = rough_map_with_walls();
  const RayCaster caster(map);
  const RayReference reference(map);
  Random random(1);
  const auto any_point = [&] {
    const Vec3 ground = map.terrain().surface_at(point_within(map.terrain().size(), random));
    return raised(ground, random.uniform(0.1F, 7));
  };
  int on_walls = 0;
  for (int i = 0; i < 2000; ++i) {
    const Vec3 from = any_point();
    Vec3 to = any_point();
    if (i % 4 < 3) to[i % 4] = from[i % 4];  // Parallel to some faces.
    const Entry entry = reference.ground(from, to).first_with(reference.objects(from, to));
    const std::optional<RayHit> hit = caster.cast(from, to);
    ASSERT_TRUE(entry.allows(!caster.clear(from, to)) && entry.allows(hit.has_value())) << from << to;
    if (!hit) continue;
    ASSERT_GE(hit->share, entry.earliest - 1e-5) << from << to;
    ASSERT_LE(hit->share, entry.latest + 1e-5) << from << to;
    on_walls += hit->object && map.objects()[*hit->object].block() ? 1 : 0;
  }
  EXPECT_GT(on_walls, 200);
}

TEST(WallSight, HidesWhatIsLowerAndIsItselfSeen) {
  const Map map(Terrain::flat(60, 20),
                {wall_at({20, 0, 10}, 90), bush_at({24, 0, 10}), tree_at({28, 0, 10})});
  std::vector<int> seen;
  RayCaster(map).objects_in_sight(Eye({5, 1.6F, 10}, 0, 50, 120), {}, seen);
  EXPECT_THAT(seen, testing::ElementsAre(0, 2));
}

TEST(WallSight, AgreesWithBruteForce) {
  const Map map = rough_map_with_walls();
  const RayCaster caster(map);
  const RayReference reference(map);
  Random random(2);
  std::vector<int> seen;
  std::size_t sightings = 0;
  for (int i = 0; i < 60; ++i) {
    const Vec3 place = raised(map.terrain().surface_at(point_within(map.terrain().size(), random)), 1.6F);
    const Eye eye(place, random.direction(), 30, i % 2 == 0 ? 60 : 360);
    caster.objects_in_sight(eye, {}, seen);
    sightings += seen.size();
    for (int index = 0; index < std::ssize(map.objects()); ++index) {
      if (!eye.covers(map.objects()[index].position)) continue;
      const bool hidden = std::ranges::count(seen, index) == 0;
      const auto allows = [&](Vec3 point) {
        return reference.ground(place, point)
            .first_with(reference.objects(place, point, index))
            .allows(hidden);
      };
      const std::vector<Vec3> points = sight_points(map.objects()[index]);
      ASSERT_TRUE(hidden ? std::ranges::all_of(points, allows) : std::ranges::any_of(points, allows))
          << index << " from " << place;
    }
  }
  EXPECT_GT(sightings, 100);
}

TEST(WallPaths, GoCloselyRoundAtAnyBearing) {
  for (const float angle : {0.F, 30.F, 90.F, -135.F}) {
    const Map map(Terrain::flat(40, 40), {wall_at({20, 0, 20}, angle)});
    const NavMesh mesh(map, 0.4F);
    EXPECT_FALSE(mesh.contains(20.F + heading(angle) * 4.9F));
    Vec2 at = 20.F + heading(angle + 90) * 5.F;
    const Path path = mesh.path(at, 40.F - at);
    EXPECT_NEAR(path.length, 16.2, 1) << angle;
    for (const Waypoint& waypoint : path.waypoints) {
      EXPECT_TRUE(RayCaster(map).clear(at_height(at, 1), at_height(waypoint.point, 1))) << angle;
      at = waypoint.point;
    }
  }
}

TEST(WallShape, ItsMeshFillsItsBoundsAndFacesOutwards) {
  const Object wall = wall_at({20, 2, 20}, 90);
  EXPECT_LT(glm::distance(wall.bounds().low, {19.5F, 2, 15}), 1e-4);
  EXPECT_LT(glm::distance(wall.bounds().high, {20.5F, 5, 25}), 1e-4);
  const Mesh mesh = object_mesh(wall, 8);
  float volume = 0;
  for (const auto& corners : mesh.triangles) {
    const auto corner = [&](int i) { return mesh.vertices[corners[i]] - wall.position; };
    volume += glm::dot(corner(0), glm::cross(corner(1), corner(2))) / 6;
  }
  // It reaches 0.4 m into the ground.
  EXPECT_NEAR(volume, 34, 1e-3);
}

TEST(WallShape, OneWithoutALengthIsRefused) {
  EXPECT_THAT(refusal_of([] { const Map map(Terrain::flat(10, 10), {wall_at({5, 0, 5}, 0, 0)}); }),
              testing::HasSubstr("slab"));
}

}  // namespace
}  // namespace holmgang::test

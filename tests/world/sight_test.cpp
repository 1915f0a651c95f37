#include <gmock/gmock.h>
#include <glm/common.hpp>

#include "holmgang/world/rays.hpp"
#include "world/ray_reference.hpp"
#include "world/samples.hpp"

namespace holmgang::test {
namespace {

using testing::ElementsAre;

constexpr std::array fields_of_view{1.F, 120.F, 200.F, 360.F};

std::vector<int> seen_by(const RayCaster& caster, const Eye& eye, const std::vector<Solid>& others = {}) {
  std::vector<int> seen{-1};
  caster.objects_in_sight(eye, others, seen);
  return seen;
}

/// At head height, high up, off the map, inside an object and right above one. Each faces some object.
std::vector<Eye> assorted_eyes(const Map& map, int count, float field_of_view) {
  const Terrain& terrain = map.terrain();
  Random random(3);
  const auto any_object = [&] { return map.objects()[random.below(static_cast<int>(map.objects().size()))]; };
  std::vector<Eye> eyes;
  for (int i = 0; i < count; ++i) {
    const Object host = any_object();
    const Vec3 ground = terrain.surface_at(on_ground(host.position) + heading(random.direction()) * 2.5F);
    const std::array places{raised(ground, 1.6F), raised(ground, 15), Vec3(-5, 6, ground.z),
                            sight_points(host).front(), raised(host.position, 12)};
    const Vec3 place = places.at(i % places.size());
    // Facing straight away puts an object on the seam of a full circle.
    const float facing = bearing(place, any_object().position) + (i % 3 == 2 ? 180.F : 0.F);
    eyes.emplace_back(place, facing, random.uniform(10, 90), field_of_view);
  }
  return eyes;
}

std::vector<int> ray_by_ray(const Map& map, const RayCaster& caster, const Eye& eye,
                            const std::vector<Solid>& others) {
  std::vector<std::pair<int, Solid>> solids;
  for (int index = 0; index < std::ssize(map.objects()); ++index) {
    for (const Solid& solid : map.objects()[index].solids()) solids.emplace_back(index, solid);
  }
  for (const Solid& solid : others) solids.emplace_back(-1, solid);
  const Vec3 from = eye.position();
  std::vector<int> seen;
  for (int index = 0; index < std::ssize(map.objects()); ++index) {
    const auto arrives = [&](Vec3 point) {
      const auto blocks = [&](const auto& entry) {
        return entry.first != index && entry.second.blocks(from, point);
      };
      return caster.clears_ground(from, point) && std::ranges::none_of(solids, blocks);
    };
    const Object& object = map.objects()[index];
    if (eye.covers(object.position) && std::ranges::any_of(sight_points(object), arrives))
      seen.push_back(index);
  }
  return seen;
}

/// Checks a fan against one ray at a time, and counts what stopped its rays.
void check_fan(const RayCaster& caster, const Eye& eye, std::span<const Vec2> directions, int& objects_hit,
               int& ground_hit) {
  std::vector<std::optional<RayHit>> hits;
  caster.cast_fan(eye, directions, hits);
  ASSERT_EQ(hits.size(), directions.size());
  for (std::size_t ray = 0; ray < hits.size(); ++ray) {
    const Vec3 end = eye.position() + at_height(directions[ray] * eye.range(), 0);
    const RayHit alone = caster.cast(eye.position(), end).value_or(RayHit{-1, {}});
    const RayHit in_fan = hits[ray].value_or(RayHit{-1, {}});
    ASSERT_EQ(std::pair(in_fan.share, in_fan.object), std::pair(alone.share, alone.object))
        << eye.position() << " to " << end;
    if (alone.share >= 0) ++(alone.object ? objects_hit : ground_hit);
  }
}

TEST(Fan, GivesTheBitsOfOneRayAtATime) {
  const SharedMap island = island_map(100, 1);
  std::vector<Object> objects = island->objects();
  objects.push_back({.kind = ObjectKind::wall, .position = {50, 0, 50}, .bearing = 20, .slab = {30, 30, 1}});
  const Map map(island->terrain(), objects);
  const RayCaster caster(map);
  int objects_hit = 0;
  int ground_hit = 0;
  for (const float field_of_view : fields_of_view) {
    for (const Eye& eye : assorted_eyes(map, 100, field_of_view)) {
      std::vector<Vec2> directions;
      for (int ray = -10; ray <= 10; ++ray)
        directions.push_back(rotated(eye.forward(), field_of_view * static_cast<float>(ray) / 20));
      ASSERT_NO_FATAL_FAILURE(check_fan(caster, eye, directions, objects_hit, ground_hit));
    }
  }
  EXPECT_GT(objects_hit, 2000);
  EXPECT_GT(ground_hit, 200);
}

TEST(Fan, GivesThoseBitsAlongGridLinesAndInThePlanesOfSolidsEnds) {
  std::vector<Vec2> directions(24);
  for (int ray = 0; ray < 24; ++ray) directions[ray] = heading(15.F * static_cast<float>(ray));
  for (const SharedMap& map : {island_map(100, 1), rough_map(60, 45, 0.7F, 2), rough_map(20, 17, 4, 3)}) {
    const Terrain& terrain = map->terrain();
    for (const Instructions instructions : {Instructions::scalar, Instructions::vector}) {
      const RayCaster caster(*map, instructions);
      Random random(3);
      int objects_hit = 0;
      int ground_hit = 0;
      for (int turn = 0; turn < 300; ++turn) {
        const Object& object = map->objects()[random.below(static_cast<int>(map->objects().size()))];
        const Vec2 beside = on_ground(object.position) + heading(random.direction()) * 4.F;
        const Vec3 vertex = terrain.surface_at(glm::round(beside / terrain.cell_size) * terrain.cell_size);
        std::vector heights{vertex.y - 0.1F, vertex.y, vertex.y + 1};
        for (const Solid& solid : object.solids())
          heights.insert(heights.end(), {solid.base.y, solid.base.y + solid.length});
        const Eye eye(at_height(on_ground(vertex), heights[turn % heights.size()]), 0, random.uniform(1, 25),
                      360);
        ASSERT_NO_FATAL_FAILURE(check_fan(caster, eye, directions, objects_hit, ground_hit));
      }
      EXPECT_GT(std::min(objects_hit, ground_hit), 200);
    }
  }
}

TEST(Eye, CoversItsSectorAtAnyHeight) {
  Random random(1);
  for (const float field_of_view : fields_of_view) {
    for (int i = 0; i < 2000; ++i) {
      const float facing = random.direction();
      const float aside = random.uniform(-1, 1) * std::min(180.F, field_of_view);
      const float distance = random.uniform(1, 30);
      if (std::abs(std::abs(aside) - field_of_view / 2) < 0.01F) continue;
      const Eye eye({3, 1, 4}, facing, 20, field_of_view);
      const Vec3 point = ahead({3, random.uniform(-50, 50), 4}, facing + aside, distance);
      ASSERT_EQ(eye.covers(point), distance <= 20 && std::abs(aside) <= field_of_view / 2)
          << aside << " in " << field_of_view;
      if (!eye.covers(point)) continue;
      ASSERT_TRUE(eye.may_touch(on_ground(point) + heading(random.direction()) * 4.F, 4.01F));
    }
  }
}

TEST(Sight, ObjectsAreLookedForInsideTheirTrunkAndCrown) {
  EXPECT_EQ(sight_points(tree_at({})).size(), 2);
  for (const Object& object : {tree_at({}), bush_at({}), log_at({}, 30)}) {
    for (const Vec3 point : sight_points(object)) {
      EXPECT_GT(point.y, 0);
      EXPECT_TRUE(std::ranges::any_of(object.solids(), [&](const Solid& s) {
        return s.blocks(point, point);
      })) << name_of(object.kind);
    }
  }
}

TEST(Sight, ABushHidesALogButNotATreesCrown) {
  const Map map(Terrain::flat(60, 20),
                {log_at({25, 0, 10}, 90), tree_at({30, 0, 10}), bush_at({20, 0, 10}), bush_at({2, 0, 10})});
  const RayCaster caster(map);
  const Vec3 place{10, 1, 10};
  EXPECT_THAT(seen_by(caster, Eye(place, 0, 50, 120)), ElementsAre(1, 2));
  EXPECT_THAT(seen_by(caster, Eye(place, 0, 50, 360)), ElementsAre(1, 2, 3));
  EXPECT_THAT(seen_by(caster, Eye(place, 0, 19, 120)), ElementsAre(2));
  EXPECT_THAT(seen_by(caster, Eye(place, 0, 50, 360), {Solid::upright_cylinder({11, 0, 10}, 1.8F, 0.4F)}),
              ElementsAre(3));
}

TEST(Sight, AnEyeInsideACrownSeesOnlyThatTree) {
  const Map map(Terrain::flat(30, 20), {tree_at({20, 0, 10}), tree_at({10, 0, 10})});
  EXPECT_THAT(seen_by(RayCaster(map), Eye({9.5F, 4.5F, 10}, 0, 50, 360)), ElementsAre(1));
}

TEST(Sight, AnEmptyMapShowsNothing) {
  const Map map(Terrain::flat(1, 1), {});
  EXPECT_THAT(seen_by(RayCaster(map), Eye({0, 1, 0}, 0, 1000, 360)), ElementsAre());
}

class FieldOfView : public testing::TestWithParam<float> {};
INSTANTIATE_TEST_SUITE_P(Sight, FieldOfView, testing::ValuesIn(fields_of_view));

TEST_P(FieldOfView, TheBatchEqualsRayByRayTesting) {
  Random random(5);
  for (const auto& [map, eyes] : {std::pair(island_map(120, 1), 40), {rough_map(26, 45, 0.7F, 2), 300}}) {
    const RayCaster caster(*map);
    std::size_t total = 0;
    for (const Eye& eye : assorted_eyes(*map, eyes, GetParam())) {
      const Vec3 near = ahead(eye.position(), random.direction(), 1.2F);
      const Vec3 far = ahead(eye.position(), bearing_of(eye.forward()) + 10, 6);
      const std::vector<Solid> others{Solid::upright_cylinder(raised(near, -1.5F), 1.8F, 0.4F),
                                      Solid::sphere(far, 1), log_at(far, 70).trunk_solid()};
      const std::vector<int> seen = seen_by(caster, eye, others);
      ASSERT_EQ(seen, ray_by_ray(*map, caster, eye, others)) << eye.position();
      total += seen.size();
    }
    EXPECT_GT(total, 3);
  }
}

TEST_P(FieldOfView, TheBatchAgreesWithBruteForce) {
  const SharedMap map = rough_map(21, 13, 2, 6);
  const RayCaster caster(*map);
  const RayReference reference(*map);
  for (const Eye& eye : assorted_eyes(*map, 50, GetParam())) {
    const std::vector<int> seen = seen_by(caster, eye);
    for (int index = 0; index < std::ssize(map->objects()); ++index) {
      const Object& object = map->objects()[index];
      bool must_see = false;
      bool may_see = false;
      for (const Vec3 point : eye.covers(object.position) ? sight_points(object) : std::vector<Vec3>()) {
        const Entry entry = reference.ground(eye.position(), point)
                                .first_with(reference.objects(eye.position(), point, index));
        must_see = must_see || entry.surely_misses();
        may_see = may_see || !entry.surely_hits();
      }
      ASSERT_TRUE(std::ranges::binary_search(seen, index) ? may_see : !must_see)
          << "object " << index << " from " << eye.position();
    }
  }
}

}  // namespace
}  // namespace holmgang::test

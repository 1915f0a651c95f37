#include "holmgang/world/rays.hpp"

#include <gtest/gtest.h>
#include <hwy/targets.h>
#include <glm/common.hpp>

#include <cstdlib>

#include "support/property.hpp"
#include "world/ray_reference.hpp"
#include "world/samples.hpp"

namespace holmgang::test {
namespace {

struct Ray {
  Vec3 from, to;
};

std::ostream& operator<<(std::ostream& out, const Ray& ray) { return out << ray.from << " to " << ray.to; }

/// Takes turns between general rays and those that grid walks tend to get wrong.
std::vector<Ray> assorted_rays(const Map& map, int count, Random random = Random(7)) {
  const Terrain& terrain = map.terrain();
  const auto anywhere = [&] { return point_within(terrain.size(), random); };
  const auto on_vertex = [&] { return glm::round(anywhere() / terrain.cell_size) * terrain.cell_size; };
  const auto around = [&] { return (anywhere() - terrain.size() * 0.25F) * 2.F; };
  const auto lifted = [&](Vec2 point) { return raised(terrain.surface_at(point), random.uniform(-0.3F, 5)); };
  std::vector<Ray> rays;
  const auto add = [&](Vec2 from, Vec2 to) { rays.push_back({lifted(from), lifted(to)}); };
  while (std::ssize(rays) < count) {
    const Vec2 point = anywhere();
    const Vec2 vertex = on_vertex();
    const float cells = static_cast<float>(random.below(41) - 20) * terrain.cell_size;
    add(point, anywhere());
    add(point, point + heading(random.direction()) * 0.7F);
    add(vertex, on_vertex());
    add(vertex, vertex + Vec2(1e-5F, cells));
    for (const Vec2 step : {Vec2(1, 0), Vec2(0, 1), Vec2(1, 1), Vec2(1, -1), Vec2(0, 0)}) {
      add(point, point + step * cells);
      add(vertex, vertex + step * cells);
    }
    const Vec2 outer = around();
    add(outer, around());
    add(outer, point);
    const Vec3 start = lifted(point);
    rays.push_back({start, start});
    rays.push_back({start, at_height(anywhere(), start.y)});
    const Object& object = map.objects()[random.below(static_cast<int>(map.objects().size()))];
    rays.push_back({raised(object.position, 12), raised(object.position, -1)});
    rays.push_back({sight_points(object).front(), start});
  }
  return rays;
}

testing::AssertionResult agrees(const RayCaster& caster, const RayReference& reference, const Ray& ray) {
  const Entry ground = reference.ground(ray.from, ray.to);
  const Entry anything = ground.first_with(reference.objects(ray.from, ray.to));
  const auto fault = [&](const char* what) { return testing::AssertionFailure() << what << " for " << ray; };
  if (!ground.allows(!caster.clears_ground(ray.from, ray.to))) return fault("clears_ground is wrong");
  if (!anything.allows(!caster.clear(ray.from, ray.to))) return fault("clear is wrong");
  const std::optional<RayHit> hit = caster.cast(ray.from, ray.to);
  if (!anything.allows(hit.has_value())) return fault("cast is wrong");
  if (!hit) return testing::AssertionSuccess();
  const Entry named = hit->object ? reference.object(*hit->object, ray.from, ray.to) : ground;
  if (hit->share >= named.earliest - 1e-5 && hit->share <= std::min(anything.latest, 1.) + 1e-5)
    return testing::AssertionSuccess();
  return fault("the hit is misplaced")
         << ": " << hit->share << " is not from " << named.earliest << " to " << anything.latest;
}

void expect_agreement(const Map& map, int count) {
  const RayCaster caster(map);
  const RayReference reference(map);
  int clear = 0;
  int on_objects = 0;
  int on_ground = 0;
  for (const Ray& ray : assorted_rays(map, count)) {
    ASSERT_TRUE(agrees(caster, reference, ray));
    const std::optional<RayHit> hit = caster.cast(ray.from, ray.to);
    ++(!hit ? clear : hit->object ? on_objects : on_ground);
  }
  EXPECT_GT(std::min({clear, on_objects, on_ground}), count / 20);
}

TEST(RaysAgainstBruteForce, OnAWideMap) { expect_agreement(*rough_map(41, 19, 1, 1), 2000); }
TEST(RaysAgainstBruteForce, OnSmallCells) { expect_agreement(*rough_map(26, 45, 0.7F, 2), 1500); }
TEST(RaysAgainstBruteForce, OnLargeCells) { expect_agreement(*rough_map(9, 17, 4, 3), 4000); }
TEST(RaysAgainstBruteForce, OnASingleRow) { expect_agreement(*rough_map(70, 1, 2, 4), 2000); }
TEST(RaysAgainstBruteForce, OnAnIsland) { expect_agreement(*island_map(100, 1), 300); }

TEST(RaysAgainstBruteForce, OnMapsOfAnyShapeWithEitherKindOfInstructions) {
  for_each_seed(10, [](Random& random) {
    const int columns = 1 + random.below(20);
    const int rows = 1 + random.below(20);
    const float cell_size = random.uniform(0.5F, 5);
    const SharedMap map = rough_map(columns, rows, cell_size, random.bits());
    const RayCaster caster(*map, random.chance(0.5F) ? Instructions::scalar : Instructions::vector);
    const RayReference reference(*map);
    for (const Ray& ray : assorted_rays(*map, 60, random)) ASSERT_TRUE(agrees(caster, reference, ray));
  });
}

TEST(RayReference, LeavesFewRaysUndecided) {
  const SharedMap map = rough_map(9, 17, 4, 3);
  const RayReference reference(*map);
  const auto grazes = [&](const Ray& ray) {
    const Entry entry = reference.ground(ray.from, ray.to).first_with(reference.objects(ray.from, ray.to));
    return !entry.surely_hits() && !entry.surely_misses();
  };
  EXPECT_LT(std::ranges::count_if(assorted_rays(*map, 1000), grazes), 20);
}

TEST(Rays, CastReportsTheFirstThingMet) {
  const Map map(Terrain::flat(40, 10), {bush_at({30, 0, 5}), bush_at({10, 0, 5})});
  const RayCaster caster(map);
  const RayHit bush = caster.cast({0, 0.5F, 5}, {40, 0.5F, 5}).value();
  EXPECT_EQ(bush.object, 1);
  EXPECT_NEAR(bush.share * 40, 8.5, 1e-3);
  EXPECT_EQ(caster.cast({40, 0.5F, 5}, {0, 0.5F, 5}).value().object, 0);
  const RayHit ground = caster.cast({0, 1, 5}, {40, -7, 5}).value();
  EXPECT_EQ(ground.object, std::nullopt);
  EXPECT_NEAR(ground.share, 0.125, 1e-6);
  EXPECT_TRUE(caster.clears_ground({0, 0.5F, 5}, {40, 0.5F, 5}));
}

TEST(Rays, TheFirstClearOfSeveralIsTheOneThatSingleRaysFind) {
  const SharedMap map = island_map(100, 1);
  const RayCaster caster(*map);
  Random random(2);
  std::array<int, 5> found{};
  for (const auto& [from, to] : assorted_rays(*map, 2000)) {
    std::array<Vec3, 4> ends{};
    for (Vec3& end : ends) end = raised(to, random.uniform(-2, 2));
    const auto clear =
        std::ranges::find_if(ends, [&, start = from](Vec3 end) { return caster.clear(start, end); });
    ASSERT_EQ(caster.first_clear(from, ends), static_cast<std::size_t>(clear - ends.begin()))
        << from << " to " << to;
    ++found.at(clear - ends.begin());
  }
  EXPECT_GT(std::ranges::min(found), 0);
}

TEST(Rays, WhatIsSurelyClearComesBeforeAnyHit) {
  const SharedMap map = island_map(100, 1);
  const RayCaster caster(*map);
  Random random(2);
  int clear = 0;
  int sure = 0;
  for (const auto& [from, to] : assorted_rays(*map, 4000)) {
    const float share = random.uniform();
    const bool is_clear = caster.cast(from, to).value_or(RayHit{2}).share > share;
    const bool is_sure = caster.surely_clear(from, to, share);
    ASSERT_TRUE(is_clear || !is_sure) << from << " to " << to << " until " << share;
    clear += is_clear ? 1 : 0;
    sure += is_sure ? 1 : 0;
  }
  EXPECT_GT(sure, clear * 9 / 10);
}

TEST(Rays, ThereIsNoGroundOutsideTheMap) {
  const Map map(Terrain::flat(10, 10), {});
  const RayCaster caster(map);
  EXPECT_TRUE(caster.clear({-1, 5, 5}, {-1, -5, 5}));
  EXPECT_TRUE(caster.clear({5, 1, 5}, {25, -1, 5}));
  EXPECT_FALSE(caster.cast({5, 1, 5}, {25, -1, 5}));
  EXPECT_NEAR(caster.cast({-10, -1, 5}, {10, -1, 5}).value().share, 0.5, 1e-6);
}

TEST(Rays, ASingleSpikeStopsARayAtAnyDistanceAndOnTheBorder) {
  for (const int row : {0, 1, 2}) {
    for (int column = 1; column < 150; ++column) {
      Terrain terrain = Terrain::flat(150, 2);
      terrain.heights[terrain.vertex(column, row)] = 2;
      const Map map(terrain, {});
      const RayCaster caster(map);
      ASSERT_FALSE(caster.clears_ground({0, 1.99F, row}, {150, 1.99F, row})) << column << ", " << row;
      ASSERT_FALSE(caster.clears_ground({150, 1.99F, row}, {0, 1.99F, row})) << column << ", " << row;
      ASSERT_TRUE(caster.clears_ground({0, 2.01F, row}, {150, 2.01F, row})) << column << ", " << row;
    }
  }
}

TEST(Rays, OneThatRunsNearlyAlongAGridLineStopsWhereItFirstMeetsTheGround) {
  const Map map(island_map(100, 1)->terrain(), {});
  const RayCaster caster(map);
  Random random(5);
  int hits = 0;
  for (int i = 0; i < 20'000; ++i) {
    const Vec2 start = glm::round(point_within(map.terrain().size(), random)) + random.uniform(-0.02F, 0.02F);
    const Vec3 from = raised(map.terrain().surface_at(start), 1);
    const Vec3 to = ahead(from, 45.F * static_cast<float>(i % 8) + random.uniform(-0.05F, 0.05F), 60);
    const std::optional<RayHit> hit = caster.cast(from, to);
    if (!hit) continue;
    ++hits;
    const Vec3 point = glm::mix(from, to, hit->share);
    ASSERT_NEAR(point.y, map.terrain().height_at(on_ground(point)), 1e-3) << from << " to " << to;
    ASSERT_TRUE(caster.clears_ground(raised(from, 1e-3F), raised(point, 1e-3F))) << from << " to " << to;
  }
  EXPECT_GT(hits, 3000);
}

/// Includes rays that end exactly on the ground, where a rounding difference would show.
std::vector<float> all_answers(const Map& map, Instructions instructions) {
  const RayCaster caster(map, instructions);
  std::vector<float> answers;
  std::vector<int> seen;
  std::vector<std::optional<RayHit>> hits;
  int turn = 0;
  for (const auto& [from, to] : assorted_rays(map, 3000)) {
    for (const Vec3 end : {to, map.terrain().surface_at(on_ground(to))}) {
      const RayHit hit = caster.cast(from, end).value_or(RayHit{-1, {}});
      answers.insert(answers.end(),
                     {caster.clears_ground(from, end) ? 1.F : 0.F, caster.clear(from, end) ? 1.F : 0.F,
                      hit.share, static_cast<float>(hit.object.value_or(-1))});
    }
    if (++turn % 7 != 0) continue;
    const Solid player = Solid::upright_cylinder(to, 1.8F, 0.4F);
    caster.objects_in_sight(Eye(from, bearing(from, to), 80, turn % 2 == 0 ? 120 : 360), {&player, 1}, seen);
    for (const int index : seen) answers.push_back(static_cast<float>(index));
    caster.cast_fan(Eye(from, 0, 80, 360), std::array{heading(bearing(from, to)), Vec2(0, 1)}, hits);
    for (const std::optional<RayHit>& hit : hits) answers.push_back(hit.value_or(RayHit{-1, {}}).share);
  }
  return answers;
}

TEST(Rays, EveryInstructionSetGivesTheSameBits) {
  for (const SharedMap& map : {island_map(150, 2), rough_map(26, 45, 0.7F, 2)}) {
    const std::vector<float> scalar = all_answers(*map, Instructions::scalar);
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
      hwy::SetSupportedTargetsForTest(target);
      EXPECT_TRUE(all_answers(*map, Instructions::vector) == scalar) << hwy::TargetName(target);
      hwy::SetSupportedTargetsForTest(0);
    }
  }
}

TEST(Rays, TheEnvironmentAndTheProcessorChooseTheInstructions) {
  const char* const given = std::getenv("HOLMGANG_SIMD");
  const std::string before = given == nullptr ? "" : given;
  setenv("HOLMGANG_SIMD", "off", 1);
  EXPECT_EQ(default_instructions(), Instructions::scalar);
  EXPECT_EQ(instruction_set_name(), "scalar");
  unsetenv("HOLMGANG_SIMD");
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    EXPECT_EQ(instruction_set_name(),
              (target & (HWY_SCALAR | HWY_EMU128)) != 0 ? "scalar" : hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(0);
  }
  if (!before.empty()) setenv("HOLMGANG_SIMD", before.c_str(), 1);
}

}  // namespace
}  // namespace holmgang::test

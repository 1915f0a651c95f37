#include <gmock/gmock.h>

#include <algorithm>

#include "holmgang/built_ins.hpp"
#include "holmgang/engine/registry.hpp"
#include "rules/tower.hpp"
#include "support/scratch.hpp"

namespace holmgang::steal_tower::test {
namespace {

using holmgang::test::refusal_of;
using testing::HasSubstr;

Rules rules_from(const Settings& settings) {
  const Instance rules = built_ins().game("steal-tower").rules_with(settings);
  return *static_cast<const Rules*>(rules.ref().data);
}

float height_of(const std::vector<Beam>& beams) {
  float height = 0;
  for (const Beam& beam : beams) height = std::max({height, beam.from.y, beam.to.y});
  return height;
}

TEST(Levels, EachHasMoreLogsATallerTowerAndMoreTime) {
  Rules before{.time_limit = 0};
  for (int level = 1; level <= 5; ++level) {
    SCOPED_TRACE(level);
    const Rules rules = rules_from({{"level", std::to_string(level)}});
    EXPECT_GT(rules.goal(), before.goal());
    EXPECT_GT(rules.time_limit, before.time_limit);
    EXPECT_GT(height_of(beams_of(rules.tower)), height_of(beams_of(before.tower)));
    EXPECT_EQ(std::ssize(beams_of(rules.tower)), rules.goal());
    before = rules;
  }
  EXPECT_THROW(rules_from({{"level", "6"}}), InputError);
}

TEST(Levels, TheUsersRulesWinInAnyOrder) {
  const Rules rules = rules_from({{"time_limit", "50"}, {"level", "3"}});
  EXPECT_EQ(rules.time_limit, 50);
  EXPECT_EQ(rules.goal(), 27);
  EXPECT_EQ(rules_from({{"tower", R"([{"shape": "ring", "logs": 5, "layers": 2}])"}}).goal(), 10);
}

TEST(Levels, AnEmptyOrEnormousTowerIsRefused) {
  for (const char* tower : {"[]", R"([{"logs": 24, "layers": 100}])"}) {
    const MatchPlan plan{
        .game = "steal-tower", .teams = {{"greedy"}, {"greedy"}}, .rules = {{"tower", tower}}};
    EXPECT_THAT(refusal_of([&] { resolve(built_ins(), plan); }), HasSubstr("1 to 1000 logs"));
  }
}

TEST(Towers, EachLayerLiesOnTheOneBelowAndIsTurnedAgainstIt) {
  const std::vector<Beam> beams = beams_of({{.shape = Shape::deck, .logs = 2, .layers = 2, .twist = 90}});
  ASSERT_EQ(beams.size(), 4);
  EXPECT_NEAR(beams[0].from.y, 0.2, 1e-5);
  EXPECT_NEAR(beams[2].from.y, 0.6, 1e-5);
  EXPECT_NEAR(glm::dot(beams[0].to - beams[0].from, beams[1].to - beams[1].from), 9, 1e-4);
  EXPECT_NEAR(glm::dot(beams[0].to - beams[0].from, beams[2].to - beams[2].from), 0, 1e-4);
}

TEST(Towers, RingsClosePostsStandAndSpiresMeet) {
  const std::vector<Beam> beams = beams_of({{Shape::ring, 3}, {Shape::posts, 3}, {Shape::spire, 3}});
  for (int i = 0; i < 3; ++i) {
    EXPECT_LT(glm::distance(beams[i].to, beams[(i + 1) % 3].from), 1e-4);
    EXPECT_LT(ground_distance(beams[3 + i].from, beams[3 + i].to), 1e-4);
    EXPECT_LT(glm::distance(beams[3 + i].to, beams[6 + i].from), 1e-4);
    EXPECT_LT(glm::distance(beams[6 + i].to, {0, height_of(beams), 0}), 1e-4);
  }
}

}  // namespace
}  // namespace holmgang::steal_tower::test

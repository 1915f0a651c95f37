#include <gmock/gmock.h>

#include <algorithm>

#include "holmgang/built_ins.hpp"
#include "holmgang/hosting.hpp"
#include "rules/game.hpp"
#include "support/scratch.hpp"

namespace holmgang::steal_tower::test {
namespace {

using holmgang::test::refusal_of;
using testing::HasSubstr;

MatchSpec greedy_spec(int builders, Seed seed, Settings map_settings = {}) {
  return {.plan = {.game = "steal-tower", .teams = std::vector(builders, AgentSpec{"greedy"}), .seed = seed},
          .map_settings = std::move(map_settings)};
}

steal_tower::Setup setup_for(const MatchSpec& spec) {
  const Registry registry = built_ins();
  steal_tower::Setup setup{.layout = resolve(registry, spec.plan).layout, .map = map_for(registry, spec)};
  setup.seats.resize(spec.plan.teams.size());
  setup.world = StealTower::prepare(setup);
  return setup;
}

/// The mean length of the way from that home to a log and back.
float mean_round_trip(const World& world, int home) {
  float total = 0;
  float logs = 0;
  for (const Site& site : world.sites) {
    if (site.kind != SiteKind::log) continue;
    total += world.distances[home][site.id] + world.distances[site.id][home];
    ++logs;
  }
  return total / logs;
}

TEST(Layouts, HoldTwoToSixBuilders) {
  for (const int builders : {1, 7})
    EXPECT_THAT(refusal_of([&] { setup_for(greedy_spec(builders, 1)); }), HasSubstr("2 to 6"));
}

TEST(Layouts, GiveEveryStartTheSameShareAndTheSameWay) {
  for (int builders = 2; builders <= most_builders; ++builders) {
    for (const Seed seed : {1, 2}) {
      SCOPED_TRACE(testing::Message() << builders << " builders, seed " << seed);
      const steal_tower::Setup setup = setup_for(greedy_spec(builders, seed));
      const World& world = *setup.world;
      EXPECT_EQ(std::ranges::count(world.sites, SiteKind::log, &Site::kind), 6 * builders);
      EXPECT_EQ(std::ranges::count(world.sites, SiteKind::booster, &Site::kind), builders);
      for (int home = 0; home < builders; ++home) {
        EXPECT_NEAR(ground_distance(world.sites[home].position, {40, 0, 40}), 26, 2.01);
        EXPECT_NEAR(mean_round_trip(world, home) / mean_round_trip(world, 0), 1, 0.02);
      }
    }
  }
}

TEST(Layouts, KeepItemsOnOpenGroundAndAwayFromHomes) {
  const steal_tower::Setup setup = setup_for(greedy_spec(6, 3));
  const std::span sites(setup.world->sites);
  for (const Site& item : sites.subspan(6)) {
    EXPECT_TRUE(setup.world->navmesh.contains(on_ground(item.position)));
    for (const Site& home : sites.first(6)) EXPECT_GT(ground_distance(home.position, item.position), 8);
  }
}

TEST(Layouts, PutEachTrampolineWhereItSavesAWalk) {
  std::size_t trampolines = 0;
  for (const Seed seed : {1, 2, 3}) {
    const steal_tower::Setup setup = setup_for(greedy_spec(3, seed));
    const NavMesh on_foot = setup.world->navmesh.with_links({});
    for (const auto& [from, to] : setup.world->trampolines)
      EXPECT_GT(on_foot.path(from, to).length, glm::distance(from, to) + 1);
    EXPECT_EQ(setup.world->trampolines.size() % 3, 0);
    trampolines += setup.world->trampolines.size();
  }
  EXPECT_GE(trampolines, 12);
  EXPECT_TRUE(setup_for(greedy_spec(3, 1, {{"density", "0"}})).world->trampolines.empty());
}

TEST(Layouts, FollowTheSeed) {
  const auto sites_of = [](Seed seed) {
    return hash_of(ref_to(setup_for(greedy_spec(2, seed)).world->sites));
  };
  EXPECT_EQ(sites_of(1), sites_of(1));
  EXPECT_NE(sites_of(1), sites_of(2));
}

TEST(Layouts, HomesAreDealtByLot) {
  const steal_tower::Setup setup = setup_for(greedy_spec(3, 1));
  std::vector<int> deals(9);
  for (Seed seed = 1; seed <= 600; ++seed) {
    const State state = StealTower::start(setup, derive_seed(seed, "game"));
    for (Seat seat = 0; seat < 3; ++seat) {
      const Builder& builder = state.builders[seat];
      ASSERT_EQ(builder.position, on_ground(setup.world->sites[builder.home].position));
      ++deals[3 * seat + builder.home];
    }
  }
  for (const int count : deals) EXPECT_NEAR(count, 200, 40);
}

TEST(Layouts, ATinyMapIsRefusedWithAdvice) {
  EXPECT_THAT(refusal_of([] { setup_for(greedy_spec(2, 1, {{"size", "20"}})); }), HasSubstr("larger size"));
}

TEST(Layouts, SmallAndCrowdedFieldsAndIslandsArePlayable) {
  MatchSpec island = greedy_spec(3, 1, {{"size", "150"}});
  island.map = "island";
  for (const MatchSpec& spec :
       {greedy_spec(2, 1, {{"size", "40"}}), greedy_spec(5, 1, {{"density", "10"}}), island})
    EXPECT_EQ(run(built_ins(), spec).end, "tower");
}

}  // namespace
}  // namespace holmgang::steal_tower::test

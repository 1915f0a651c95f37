#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "bots/basic.hpp"
#include "bots/heuristic.hpp"
#include "bots/random.hpp"
#include "bots/tactician/tactician.hpp"
#include "scene.hpp"

namespace holmgang::paintbol::test {
namespace {

using testing::Contains;
using testing::Each;
using testing::IsEmpty;
using testing::IsSupersetOf;
using testing::Not;
using testing::SizeIs;
using testing::UnorderedElementsAre;

/// Plays seat 0's first turn many times over, calling `look` after each.
void repeat_first_turn(Scene& scene, int times, const std::function<void()>& look) {
  const State start = scene.state();
  for (int trial = 0; trial < times; ++trial) {
    scene.rewind(start);
    scene.run(one_tick);
    look();
  }
}

TEST(RandomAgent, ReactsToAnEnemyInFourEquallyLikelyWays) {
  Scene scene({{10, 20}}, {{30, 20}});
  scene.hand_to(0, RandomBot{});
  std::vector<std::size_t> counts(4);
  std::set<int> quadrants_thrown_at;
  repeat_first_turn(scene, 1000, [&] {
    counts[0] += scene.orders<Melee>(0).size();
    counts[1] += scene.events<ShotEvent>().size();
    counts[2] += scene.orders<ThrowGrenade>(0).size();
    counts[3] += std::ranges::count(scene.orders<MoveTo>(0), Pace::walk, &MoveTo::mode);
    for (const ThrowGrenade& order : scene.orders<ThrowGrenade>(0))
      quadrants_thrown_at.insert(static_cast<int>((wrap_degrees(order.direction) + 180) / 90));
  });
  EXPECT_EQ(counts[0] + counts[1] + counts[2] + counts[3], 1000U);
  for (const std::size_t count : counts) EXPECT_NEAR(static_cast<double>(count), 250, 50);
  EXPECT_THAT(quadrants_thrown_at, IsSupersetOf({0, 1, 2, 3}));
}

TEST(RandomAgent, AloneItKeepsItsDestinationThenPicksAnother) {
  Scene scene({{10, 20}}, {});
  scene.hand_to(0, RandomBot{});
  ASSERT_TRUE(scene.run_until(40, [&] { return !scene.me(0).moving(); }));
  const MoveTo first = only(scene.orders<MoveTo>(0));
  EXPECT_LT(scene.me(0).distance_to({first.x, 0, first.z}), 1);
  scene.run(one_turn);
  ASSERT_THAT(scene.orders<MoveTo>(0), SizeIs(2));
  EXPECT_NE(scene.orders<MoveTo>(0).back().x, first.x);
}

TEST(RandomAgent, TellsAnAllyInSightAllItSensedHalfOfTheTime) {
  Scene scene({{10, 20}, {15, 22}}, {{30, 15}}, {}, field({tree(30, 35)}));
  scene.me(1).melee();
  scene.run(one_turn);
  scene.hand_to(0, RandomBot{});
  int told = 0;
  repeat_first_turn(scene, 600, [&] {
    for (const Message& message : scene.me(1).messages()) {
      ++told;
      std::vector<std::string> kinds;
      kinds.reserve(message.items.size());
      for (const Item& item : message.items) kinds.push_back(to_value(ref_to(item))["type"].text());
      ASSERT_THAT(kinds, UnorderedElementsAre("player", "player", "noise", "object"));
    }
  });
  EXPECT_NEAR(told, 300, 45);
}

TEST(RandomAgent, IsSilentWithNoAllyInSight) {
  Scene scene({{10, 20}, {5, 20}}, {{30, 20}});
  scene.hand_to(0, RandomBot{});
  repeat_first_turn(scene, 30, [&] { EXPECT_THAT(scene.events<MessageEvent>(), IsEmpty()); });
}

TEST(BasicAgent, ExploresWhenAlone) {
  Scene scene({{50, 20}}, {});
  scene.hand_to(0, BasicBot{});
  std::set<int> strips;
  for (int second = 0; second < 60; ++second) {
    scene.run(1);
    strips.insert(static_cast<int>(scene.position(0).x / 10));
  }
  EXPECT_GE(strips.size(), 5U);
  EXPECT_THAT(scene.reports(0), Each("explore"));
}

TEST(BasicAgent, ChasesAFarEnemy) {
  Scene scene({{10, 20}}, {{68, 20}});
  scene.hand_to(0, BasicBot{});
  scene.run(2);
  EXPECT_LT(scene.me(0).distance_to(scene.position(1)), 53);
  EXPECT_THAT(scene.reports(0), Contains("chase"));
}

TEST(BasicAgent, SearchesWhereItLastSawTheEnemy) {
  Scene scene({{10, 20}}, {{60, 30}});
  scene.hand_to(0, BasicBot{});
  scene.run(one_turn);
  scene.place(1, {2, 2});
  EXPECT_TRUE(scene.run_until(12, [&] { return scene.me(0).distance_to({60, 0, 30}) < 1; }));
  EXPECT_THAT(scene.reports(0), Contains("search"));
}

TEST(BasicAgent, FiresAtOnceNearbyButAimsFirstFurtherOff) {
  const auto first_shot_at = [](float range) {
    Scene scene({{10, 20}}, {{10 + range, 20}});
    scene.hand_to(0, BasicBot{});
    EXPECT_TRUE(scene.run_until(5, [&] { return !scene.events<ShotEvent>().empty(); }));
    return scene.me(0).time();
  };
  EXPECT_LT(first_shot_at(6), one_turn);
  EXPECT_GT(first_shot_at(32), one_turn);
}

TEST(BasicAgent, HoldsItsFireWhileTheLineIsBlocked) {
  Scene scene({{10, 20}}, {{30, 20}}, {}, field({low_wall(28, 20)}));
  scene.hand_to(0, BasicBot{});
  scene.run(one_turn);
  ASSERT_TRUE(scene.me(0).aiming());
  scene.run(1.5F);
  EXPECT_THAT(scene.events<ShotEvent>(), IsEmpty());
}

TEST(BasicAgent, UsesMeleeUpClose) {
  Scene scene({{10, 20}}, {{11, 21.2F}});
  scene.hand_to(0, BasicBot{});
  scene.run(one_turn);
  EXPECT_EQ(only(scene.hits()).attack, Attack::melee);
}

TEST(BasicAgent, NeverTalks) {
  Scene scene({{10, 20}, {15, 25}}, {{40, 20}});
  scene.hand_to(0, BasicBot{});
  scene.run(10);
  EXPECT_THAT(scene.events<MessageEvent>(), IsEmpty());
}

TEST(BasicAgent, IgnoresTalk) {
  const auto position_after = [](float range_of_talk) {
    Scene scene({{50, 20}, {45, 20}}, {});
    scene.hand_to(0, BasicBot{});
    scene.control(
        1, [&](Player& me) { me.communicate(range_of_talk, {SeenPlayer{5, Team::red, {20, 0, 20}}}); });
    scene.run(20);
    return scene.position(0);
  };
  EXPECT_EQ(position_after(100), position_after(0));
}

template <class Bot>
class TunableAgent : public testing::Test {};
using TunableBots = testing::Types<BasicBot, HeuristicBot, TacticianBot>;
TYPED_TEST_SUITE(TunableAgent, TunableBots, );

TYPED_TEST(TunableAgent, DeclaresReactionTimeAndAimError) {
  const TypeParam bot;
  EXPECT_THAT(keys_of(to_value(ref_to(bot.parameters))), IsSupersetOf({"reaction_time", "aim_error"}));
}

TYPED_TEST(TunableAgent, WaitsForItsReactionTime) {
  for (const float reaction_time : {0.F, 1.F, 3.F}) {
    // It sees all round, so that it cannot lose the enemy as it wanders.
    Scene scene({{50, 20}}, {{65, 20, 180}}, {.field_of_view = 360});
    TypeParam bot;
    bot.parameters.reaction_time = reaction_time;
    scene.hand_to(0, bot);
    ASSERT_TRUE(scene.run_until(5, [&] { return !scene.orders<Aim>(0).empty(); }));
    EXPECT_NEAR(scene.me(0).time() - one_tick, reaction_time, one_turn);
  }
}

TYPED_TEST(TunableAgent, MissesMoreWithAnAimError) {
  const auto first_shots_that_hit = [](float aim_error) {
    int hits = 0;
    for (Seed seed = 0; seed < 20; ++seed) {
      Scene scene({{10, 20}}, {{22, 20, 180}}, {.grenades = 0}, field(), seed);
      TypeParam bot;
      bot.parameters.aim_error = aim_error;
      scene.hand_to(0, bot);
      EXPECT_TRUE(scene.run_until(5, [&] { return !scene.events<ShotEvent>().empty(); }));
      hits += scene.stats(0).tally.shot_hits;
    }
    return hits;
  };
  EXPECT_GE(first_shots_that_hit(0), 10);
  EXPECT_LE(first_shots_that_hit(15), 4);
}

SharedMap woods() {
  Terrain terrain = Terrain::flat(60, 60);
  add_ridge(terrain, 44, 2);
  add_lake(terrain, {10, 40}, {22, 52});
  return map_of(terrain, {tree(10, 12), tree(25, 30), tree(30, 50), tree(54, 20), bush(18, 22), bush(33, 14),
                          bush(55, 45), low_wall(30, 38), low_wall(8, 28)});
}

template <class Bot>
class EveryAgent : public testing::Test {};
using AllBots = testing::Types<RandomBot, BasicBot, HeuristicBot, TacticianBot>;
TYPED_TEST_SUITE(EveryAgent, AllBots, );

TYPED_TEST(EveryAgent, FightsReportsAndSendsOnlyValidActionsUnderAnyRules) {
  const SharedMap map = woods();
  for (const Rules& rules : std::vector<Rules>{{},
                                               {.map_knowledge = MapKnowledge::none},
                                               {.map_knowledge = MapKnowledge::full},
                                               {.hearing = false},
                                               {.talk = false},
                                               {.grenades = 0, .overhearing = false, .talk_range = 5}}) {
    SCOPED_TRACE(to_json(to_value(ref_to(rules))));
    Scene scene({{3, 5}, {3, 10}, {3, 15}}, {{57, 5, 180}, {57, 10, 180}, {57, 15, 180}}, rules, map);
    for (Seat seat = 0; seat < 6; ++seat) scene.hand_to(seat, TypeParam{});
    scene.run(90);
    EXPECT_THAT(scene.hits(), Not(IsEmpty()));
    for (Seat seat = 0; seat < 6; ++seat) {
      EXPECT_EQ(scene.slot(seat).invalid_actions, 0) << seat;
      EXPECT_THAT(scene.reports(seat), Each(Not(IsEmpty())));
      const std::set<std::string> states(scene.reports(seat).begin(), scene.reports(seat).end());
      EXPECT_GE(states.size(), 2U) << seat;
    }
  }
}

TYPED_TEST(EveryAgent, SendsOnlyValidActionsWhenToldOfPlacesOffTheMap) {
  Scene scene({{40, 20}}, {{2, 2, 180}}, {.sight_range = 1});
  scene.hand_to(0, TypeParam{});
  scene.control(1, [](Player& me) {
    me.communicate(100, {SeenPlayer{99, Team::red, {-9000, 9000, 9000}}, SeenPlayer{0, Team::red},
                         SeenPlayer{98, Team::blue, {9000, -9000, -9000}}});
  });
  scene.run(20);
  EXPECT_THAT(scene.orders<MoveTo>(0), Not(IsEmpty()));
  EXPECT_EQ(scene.slot(0).invalid_actions, 0);
}

}  // namespace
}  // namespace holmgang::paintbol::test

#include <gmock/gmock.h>

#include "bots/tactician/tactician.hpp"
#include "scene.hpp"

// The queries of the terrain analysis, and the bot that stands on them.
namespace holmgang::paintbol::test {
namespace {

using testing::Contains;
using testing::Each;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

SharedMap ridge_and_pond() {
  Terrain terrain = field_terrain();
  add_ridge(terrain, 50, 3);
  add_lake(terrain, {75, 15}, {85, 25});
  return map_of(terrain, {low_wall(20, 20, 16)});
}

TEST(Surveying, TellsTheCrestFromTheGroundBehindIt) {
  Scene scene({{10, 20}}, {}, {}, ridge_and_pond());
  const auto survey = [&](float x) { return must(scene.me(0).survey({x, 0, 20}, {{70, 20}})); };
  EXPECT_EQ(survey(50).height, 3);
  EXPECT_EQ(survey(50).exposure, 1);
  EXPECT_EQ(survey(52).cover, 0);
  EXPECT_EQ(survey(48).cover, 1);
  EXPECT_EQ(survey(40).exposure, 0);
  EXPECT_EQ(survey(40).view, 0);
  EXPECT_GT(must(scene.me(0).survey({50, 0, 20})).height, 2);
}

TEST(Surveying, KnowsNoMoreOfTheMapThanTheSeat) {
  const auto ask = [](MapKnowledge knowledge, Vec2 at) {
    Scene scene({{10, 20}}, {}, {.map_knowledge = knowledge}, ridge_and_pond());
    return scene.me(0).ask(SurveyQuery{at, {{40, 20}}});
  };
  EXPECT_EQ(std::get<Survey>(ask(MapKnowledge::terrain, {18, 20})).cover, 0);
  EXPECT_EQ(std::get<Survey>(ask(MapKnowledge::full, {18, 20})).cover, 1);
  EXPECT_THAT(reason_of(ask(MapKnowledge::none, {18, 20})), HasSubstr("map_knowledge"));
  for (const Vec2 at : {Vec2(80, 20), Vec2(-1, 20)})
    EXPECT_THAT(reason_of(ask(MapKnowledge::terrain, at)), HasSubstr("nobody can stand"));
}

TEST(Hiding, TheAnswerIsOutOfTheEnemysSight) {
  Scene scene({{10, 22}}, {{40, 20, 180}}, {}, field({tree(20, 20)}));
  ASSERT_TRUE(scene.sees(1, 0));
  const Vec3 place = must(scene.me(0).hiding_place(scene.position(1))).position;
  scene.place(0, {place.x, place.z});
  EXPECT_FALSE(scene.sees(1, 0));
}

TEST(Hiding, RevealsNoUnseenObjectAndNoUnknownGround) {
  Scene back_to_the_tree({{10, 22, 180}}, {}, {}, field({tree(20, 20)}));
  EXPECT_THAT(reason_of(back_to_the_tree.me(0).ask(HidingPlaceQuery{{40, 0, 20}})),
              HasSubstr("no hiding place"));
  for (const MapKnowledge knowledge : {MapKnowledge::terrain, MapKnowledge::none}) {
    Scene scene({{40, 20}}, {}, {.map_knowledge = knowledge}, ridge_and_pond());
    EXPECT_EQ(scene.me(0).hiding_place({70, 0, 20}).has_value(), knowledge == MapKnowledge::terrain);
  }
}

/// Plays a seat, and lets the test read its memory.
void lend_to(Scene& scene, Seat seat, TacticianBot& bot) {
  scene.control(seat, [&bot](Player& me) { bot.act(me); });
}

TEST(TacticianAgent, FiresThenHidesThenPeeksAndFiresAgain) {
  Scene scene({{10, 21}}, {{45, 20, 180}}, {}, field({tree(20, 20)}));
  TacticianBot bot;
  bot.parameters.aim_error = 45;
  scene.hand_to(0, bot);
  scene.run(one_turn);
  EXPECT_EQ(scene.events<ShotEvent>().size(), 1U);
  EXPECT_FALSE(scene.sees(1, 0));
  scene.run(2 * one_turn);
  EXPECT_THAT(scene.reports(0), testing::ElementsAre("hide", "peek", "hide"));
  EXPECT_EQ(scene.events<ShotEvent>().size(), 2U);
}

TEST(TacticianAgent, FindsBetterGroundBySurveying) {
  const auto worth_of_post = [](bool survey) {
    Terrain terrain = Terrain::flat(100, 100);
    add_ridge(terrain, 44, 4);
    Scene scene({{50, 50}}, {}, {}, map_of(terrain));
    TacticianBot bot;
    bot.parameters.survey = survey;
    scene.hand_to(0, bot);
    EXPECT_TRUE(scene.run_until(30, [&] { return scene.slot(0).state == "watch"; }));
    const Survey found = must(scene.me(0).survey(scene.position(0)));
    return found.view - found.exposure + found.cover;
  };
  EXPECT_GT(worth_of_post(true), worth_of_post(false));
}

class TacticianSquad : public testing::Test {
 protected:
  TacticianSquad() {
    for (Seat seat = 0; seat < 3; ++seat) lend_to(scene, seat, bots.at(seat));
    scene.run(15);
  }
  const tactician::Squad& squad(Seat seat) const { return bots.at(seat).memory.squad; }

  std::array<TacticianBot, 3> bots;
  Scene scene{{{40, 20}, {34, 16}, {34, 24}}, {}};
};

TEST_F(TacticianSquad, FollowsItsLowestSeatFromObjectiveToObjective) {
  const Vec3 first = must(squad(0).objective);
  ASSERT_TRUE(scene.run_until(120, [&] { return squad(0).objective != first; }));
  scene.run(2 * one_turn);
  for (const Seat seat : {1, 2}) {
    EXPECT_EQ(squad(seat).leader, 0);
    EXPECT_EQ(squad(seat).objective, squad(0).objective);
  }
}

TEST_F(TacticianSquad, ReplacesALostLeader) {
  const auto orders_given = [&](Seat seat) {
    return std::ranges::count_if(scene.orders<Communicate>(seat), [](const Communicate& order) {
      return std::holds_alternative<SeenObject>(order.information.back());
    });
  };
  ASSERT_EQ(squad(2).leader, 0);
  const auto before = orders_given(1);
  scene.avatar(0).status = Status::out;
  scene.run(20);
  EXPECT_EQ(squad(1).leader, 1);
  EXPECT_EQ(squad(2).leader, 1);
  EXPECT_GT(orders_given(1), before);
  EXPECT_EQ(squad(2).objective, squad(1).objective);
}

TEST(TacticianAgent, LeavesTheMiddlePostToALeaderWhoArrives) {
  Scene scene({{5, 20}, {50, 20}}, {}, {.sight_range = 20});
  TacticianBot bot;
  bot.parameters.influence = false;
  for (const Seat seat : {0, 1}) scene.hand_to(seat, bot);
  scene.run(25);
  EXPECT_NEAR(ground_distance(scene.position(0), scene.position(1)), 9, 2);
}

TEST_F(TacticianSquad, TalksQuietly) {
  ASSERT_THAT(scene.events<MessageEvent>(), Not(IsEmpty()));
  EXPECT_THAT(scene.events<MessageEvent>(), Each(testing::Field(&MessageEvent::range, testing::Lt(25))));
}

TEST(TacticianAgent, IsSilentAlone) {
  Scene scene({{10, 20}}, {{60, 20}});
  scene.hand_to(0, TacticianBot{});
  scene.run(10);
  EXPECT_THAT(scene.events<MessageEvent>(), IsEmpty());
}

/// An enemy out of sight, at (95, 20), says that it is at `claimed` and that a teammate is at (10, 35).
tactician::Memory after_overhearing(Vec3 claimed, bool eavesdrop, std::string& state) {
  Scene scene({{20, 20}}, {{95, 20}});
  TacticianBot bot;
  bot.parameters.eavesdrop = eavesdrop;
  lend_to(scene, 0, bot);
  scene.me(1).communicate(
      100, {SeenPlayer{.id = 1, .team = Team::red, .position = claimed, .action = Activity::communicate},
            SeenPlayer{2, Team::red, {10, 0, 35}}});
  scene.run(2 * one_turn);
  state = scene.slot(0).state;
  return bot.memory;
}

TEST(TacticianAgent, LiesInWaitForEnemiesThatItHasOverheard) {
  std::string state;
  const tactician::Memory memory = after_overhearing({95, 0, 20}, true, state);
  EXPECT_EQ(state, "ambush");
  EXPECT_GT(memory.threat.at({95, 20}), 0);
  EXPECT_GT(memory.threat.at({10, 35}), 0);
  EXPECT_EQ(memory.threat.at({50, 20}), 0);

  EXPECT_EQ(after_overhearing({95, 0, 20}, false, state).threat.at({95, 20}), 0);
  EXPECT_EQ(state, "listen");
}

TEST(TacticianAgent, DisbelievesASpeakerWhoIsNotWhereItClaims) {
  std::string state;
  EXPECT_THAT(after_overhearing({20, 0, 39}, true, state).knowledge.enemies, IsEmpty());
}

TEST(TacticianAgent, DodgesAGrenade) {
  Scene scene({{50, 20}}, {{2, 2}}, {.sight_range = 20});
  scene.hand_to(0, TacticianBot{});
  scene.plant_grenade(1, 52, 20, 2);
  scene.run(3);
  EXPECT_THAT(scene.reports(0), Contains("dodge"));
  EXPECT_THAT(scene.hits(), IsEmpty());
}

}  // namespace
}  // namespace holmgang::paintbol::test

#include <gmock/gmock.h>

#include "holmgang/built_ins.hpp"
#include "mode_scene.hpp"
#include "support/learner.hpp"

namespace holmgang::paintbol::test {
namespace {

using holmgang::test::choices_named;
using holmgang::test::EncodedView;
using holmgang::test::NamedChoices;

/// A scene through an encoder.
class Lens {
 public:
  explicit Lens(Scene& scene, const EncoderOptions& options = {})
      : scene_(scene), encoder_(PaintBol::encoder(scene.setup().rules, scene.setup().layout, options)) {}

  EncodedView view(Seat seat) {
    Player me = scene_.me(seat);
    EncodedView seen(encoder_->encoding());
    encoder_->observe({me, scene_.state(), scene_.setup(), seat}, seen.observation, seen.mask);
    return seen;
  }
  void choose(Seat seat, const NamedChoices& choices) {
    Player me = scene_.me(seat);
    encoder_->act({me, scene_.state(), scene_.setup(), seat}, choices_named(encoder_->encoding(), choices));
  }
  std::vector<double> merits() const {
    std::vector<double> all(scene_.state().players.size());
    encoder_->merits(scene_.state(), scene_.setup(), all);
    return all;
  }

 private:
  Scene& scene_;
  std::unique_ptr<EncoderFor<PaintBol>> encoder_;
};

TEST(Encoder, ShowsEnemiesInSightNearestFirstAndFromItsOwnFacing) {
  Scene scene({{20, 5, 90}}, {{20, 35, -90}, {14, 13, 0}, {20, 1, 90}});
  Lens lens(scene);
  const EncodedView view = lens.view(0);
  EXPECT_NEAR(view["enemy[0].ahead"], 0.8, 1e-4);
  EXPECT_NEAR(view["enemy[0].right"], 0.6, 1e-4);
  EXPECT_NEAR(view["enemy[1].distance"], 0.5, 1e-4);
  EXPECT_NEAR(view["enemy[1].faces_me"], 1, 1e-4);
  EXPECT_GT(view["enemy[0].chest_chance"], view["enemy[1].chest_chance"]);
  EXPECT_EQ(view["enemy[2].seen"], 0);
  EXPECT_FALSE(view.offers("face", "enemy[2]"));
  EXPECT_FALSE(view.offers("attack", "melee"));
  lens.choose(0, {{"face", "enemy[1]"}});
  scene.run(one_turn);
  EXPECT_EQ(must(scene.me(0).aiming()).target, 1);
}

TEST(Encoder, TheFanMeetsWhatIsAheadAndNothingBehind) {
  Scene scene({{20, 20, 0}}, {}, {}, field({tree(30, 20), tree(17, 20)}));
  Lens lens(scene, {.rays = 3});
  const EncodedView view = lens.view(0);
  EXPECT_NEAR(view["ray[1].distance"] * 60, 9.5, 0.2);
  EXPECT_EQ(view["ray[1].object"], 1);
  EXPECT_EQ(view["ray[0].distance"], 1);
  EXPECT_EQ(view["ray[2].distance"], 1);
}

TEST(Encoder, MovesFromItsOwnFacingAndChangesGaitOnTheWay) {
  Scene scene({{20, 20, 90}}, {});
  Lens lens(scene);
  lens.choose(0, {{"move", "left"}});
  scene.run(1);
  EXPECT_NEAR(scene.position(0).x, 23, 0.01);
  lens.choose(0, {{"gait", "run"}});
  scene.run(1);
  EXPECT_NEAR(scene.position(0).x, 29, 0.01);
  lens.choose(0, {{"move", "stop"}, {"face", "back"}});
  scene.run(1);
  EXPECT_NEAR(scene.position(0).x, 29, 0.01);
  EXPECT_NEAR(std::abs(scene.me(0).facing()), 180, 0.1);
}

TEST(Encoder, TurnsToANoiseOnlyWithShortcuts) {
  Scene scene({{20, 20, 0}}, {{10, 20, 180}});
  Lens lens(scene, {.noise_shortcuts = true});
  EXPECT_FALSE(lens.view(0).offers("face", "noise"));
  lens.choose(1, {{"move", "ahead"}, {"gait", "run"}});
  scene.run(one_turn);
  EXPECT_NEAR(lens.view(0)["noise[0].ahead"], -1, 0.01);
  EXPECT_EQ(lens.view(0)["noise[0].run"], 1);
  EXPECT_FALSE(Lens(scene).view(0).offers("face", "noise"));
  EXPECT_FALSE(Lens(scene).view(0).offers("move", "to_noise"));
  lens.choose(0, {{"face", "noise"}});
  scene.run(one_turn);
  EXPECT_EQ(lens.view(0)["enemy[0].seen"], 1);
}

TEST(Encoder, ASymbolAndAReportReachJustThoseInRange) {
  Scene scene({{40, 20, 0}, {11, 20, 180}, {9, 20, 180}}, {{65, 20, 0}, {75, 30, 0}}, {.vocabulary = 3});
  Lens lens(scene);
  lens.choose(0, {{"talk", "call"}, {"relay", "senses"}, {"symbol", "symbol[2]"}});
  scene.run(one_turn);
  for (const Seat seat : {0, 1, 2, 3, 4}) {
    EXPECT_EQ(lens.view(seat)["symbol[2].heard"] > 0, seat == 1 || seat == 3) << seat;
    EXPECT_EQ(lens.view(seat)["symbol[1].heard"], 0) << seat;
  }
  EXPECT_NEAR(lens.view(1)["report[0].distance"] * 60, 54, 0.01);
  EXPECT_TRUE(lens.view(1).offers("move", "to_report"));
  EXPECT_FALSE(lens.view(2).offers("move", "to_report"));
}

TEST(Encoder, AHitIsWorthItsPointsAndTeamSpiritSharesThem) {
  Scene scene({{20, 20, 0}, {5, 5, 180}}, {{23, 20, 180}, {90, 5, 0}}, {.team_size = 2, .shot_spread = 0});
  Lens lens(scene);
  lens.choose(0, {{"attack", "shoot_head"}});
  scene.run(one_turn);
  EXPECT_THAT(lens.merits(), testing::ElementsAre(2, 0, -1, -1));
  EXPECT_THAT(Lens(scene, {.team = {.team_spirit = 1}}).merits(), testing::ElementsAre(1, 1, -1, -1));
  const EncoderOptions by_lives{
      .reward_points = 0, .reward_enemy_points = 0, .reward_life_taken = 1, .reward_life_lost = -3};
  EXPECT_THAT(Lens(scene, by_lives).merits(), testing::ElementsAre(1, 0, -3, 0));
  EXPECT_EQ(lens.view(2)["me.alive"], 1);
  EXPECT_EQ(lens.view(2)["me.playing"], 0);
}

TEST(Encoder, TheEndAddsTheOutcome) {
  Scene scene({{20, 20, 0}}, {{21, 20, 180}}, {.team_size = 1, .lives = 1});
  Lens lens(scene);
  lens.choose(0, {{"attack", "melee"}});
  scene.run(one_tick);
  EXPECT_THAT(lens.merits(), testing::ElementsAre(6, -6));
  EXPECT_EQ(lens.view(1)["me.alive"], 0);
}

/// Everyone is in a row along one edge, facing off the map.
Scene team_scene(Mode mode, int vocabulary = 0) {
  static const SharedMap map = map_of(Terrain::flat(120, 120));
  return {{{1, 50, 180}, {1, 55, 180}},
          {{1, 60, 180}, {1, 65, 180}},
          {.team_size = 2, .shot_spread = 0, .vocabulary = vocabulary, .mode = mode, .voices = true},
          map};
}

std::string slot(const std::string& name, int index) { return name + "[" + std::to_string(index) + "]"; }

TEST(Encoder, ACaptainsOrderLeadsToPointsAndIsOverheard) {
  Scene scene = team_scene(Mode::orders);
  Lens lens(scene);
  const int target = scene.me(0).targets().front();
  const std::string site = slot("site", target), talk = slot("site_talk", target);
  EXPECT_EQ(lens.view(0)[site + ".target"], 1);
  EXPECT_EQ(lens.view(1)[site + ".target"], 0);
  lens.choose(0, {{"move", site}, {"gait", "run"}, {"talk", "call"}, {"relay", slot("order", target)}});
  scene.run(one_turn);
  EXPECT_EQ(lens.view(0)[site + ".bound_for"], 1);
  EXPECT_EQ(lens.view(1)[talk + ".by_captain"], 1);
  EXPECT_EQ(lens.view(2)[talk + ".ordered"], 0);
  EXPECT_EQ(lens.view(2)[talk + ".enemy_ordered"], 1);
  lens.choose(1, {{"move", site}, {"gait", "run"}});
  scene.run(30);
  EXPECT_EQ(lens.view(1)[site + ".ours"], 1);
  const double points = scene.score(0) + scene.score(1);
  EXPECT_GT(points, 0);
  EXPECT_THAT(lens.merits(), testing::ElementsAre(scene.score(0), scene.score(1), -points / 2, -points / 2));

  EXPECT_FALSE(lens.view(3).offers("attack", slot("deny", target)));
  lens.choose(2, {{"attack", slot("deny", target)}});
  scene.run(one_turn);
  EXPECT_EQ(lens.view(1)[site + ".denied"], 1);
  EXPECT_FALSE(lens.view(2).offers("attack", slot("deny", target)));
}

TEST(Encoder, WithSymbolsOnlyItNeitherSendsNorUnderstandsItems) {
  Scene scene = team_scene(Mode::orders, 2);
  Lens plain(scene), symbolic(scene, {.symbols_only = true});
  EXPECT_FALSE(symbolic.view(0).offers("relay", "order[0]"));
  EXPECT_FALSE(symbolic.view(0).offers("relay", "senses"));
  symbolic.choose(0, {{"talk", "shout"}, {"relay", "order[0]"}, {"symbol", "symbol[1]"}});
  scene.run(one_turn);
  EXPECT_EQ(plain.view(1)["site_talk[0].ordered"], 0);
  EXPECT_EQ(symbolic.view(1)["symbol_voice[1].captain"], 1);
  EXPECT_EQ(symbolic.view(1)["symbol_voice[0].ally"], 0);
  EXPECT_GT(symbolic.view(2)["symbol[1].heard"], 0);
  EXPECT_EQ(symbolic.view(2)["symbol_voice[1].ally"], 0);

  scene.me(1).look(90);
  scene.run(one_turn);
  plain.choose(1, {{"talk", "shout"}, {"relay", "senses"}});
  scene.run(one_turn);
  EXPECT_EQ(plain.view(0)["report[0].present"], 1);
  EXPECT_EQ(symbolic.view(0)["report[0].present"], 0);
  EXPECT_FALSE(symbolic.view(0).offers("move", "to_report"));
}

TEST(Encoder, ProspectsRewardTheWayToAnObjectiveAndEndAtNothing) {
  for (const Mode mode : {Mode::zones, Mode::orders}) {
    Scene scene = team_scene(mode);
    Lens lens(
        scene,
        {.reward_points = 0, .reward_enemy_points = 0, .team = {.reward_win = 0}, .reward_prospects = 1});
    const int richest = std::ranges::max(scene.state().sites, {}, &SiteState::worth).site;
    const int site = mode == Mode::orders ? scene.me(0).targets().front() : richest;
    const std::vector<double> at_first = lens.merits();
    lens.choose(1, {{"move", slot("site", site)}, {"gait", "run"}});
    scene.run(15);
    EXPECT_GT(lens.merits()[1] - at_first[1], lens.merits()[0] - at_first[0] + 1);
    scene.run(scene.setup().rules.time_limit);
    EXPECT_THAT(lens.merits(), testing::Each(0));
  }
}

TEST(Encoder, CoverInASiteConcealsAndACaptureIsRewarded) {
  ModeScene scene(rules_of(Mode::zones), built_ins().generator("island").generate({{"size", "150"}}, 1));
  Lens lens(scene, {.reward_points = 0, .reward_enemy_points = 0, .cover = true, .reward_capture = 2});
  EXPECT_FALSE(lens.view(0).offers("move", "to_cover"));
  int concealed = 0;
  for (int site = 0; site < 3; ++site) {
    scene.enter(0, scene.site(site));
    for (int turn = 0; turn < 30; ++turn) {
      lens.choose(0, {{"move", "to_cover"}, {"gait", "crouch"}});
      scene.run(one_turn);
    }
    EXPECT_TRUE(scene.site(site).contains(scene.me(0).position()));
    EXPECT_EQ(lens.view(0)["cover.beside_object"], lens.view(0)["role.concealed"]);
    concealed += scene.me(0).concealed() ? 1 : 0;
  }
  EXPECT_GE(concealed, 2);
  EXPECT_GT(lens.merits()[0], 0);
  EXPECT_EQ(lens.merits()[0], 2 * scene.state().players[0].objectives.zones_captured);
}

TEST(Encoder, AShotCostsWhatTheOptionSaysAndThereIsNoHidingInTheOpen) {
  Scene scene({{10, 20, 0}}, {{30, 20, 0}});
  Lens lens(scene, {.reward_points = 0, .reward_enemy_points = 0, .cover = true, .reward_shot = -0.5});
  EXPECT_EQ(lens.view(0)["enemy[0].seen"], 1);
  EXPECT_FALSE(lens.view(0).offers("move", "hide"));
  lens.choose(0, {{"attack", "shoot_chest"}});
  scene.run(one_turn);
  EXPECT_THAT(lens.merits(), testing::ElementsAre(-0.5, 0));
}

TEST(Encoder, HidingBreaksTheEnemysSight) {
  const SharedMap wood = built_ins().generator("island").generate({{"size", "150"}}, 1);
  ModeScene scene(rules_of(Mode::zones), wood);
  Lens lens(scene, {.cover = true});
  const auto is_seen = [&] { return !scene.me(3).seen_enemies().empty(); };
  int tries = 0, escapes = 0;
  for (int site = 0; site < scene.rules().zones; ++site) {
    scene.watch(3, scene.site(site).position, 15);
    scene.enter(0, scene.site(site));
    scene.me(0).look(scene.me(0).bearing_to(scene.me(3).position()));
    scene.run(one_turn);
    if (!is_seen() || !lens.view(0).offers("move", "hide")) continue;
    lens.choose(0, {{"move", "hide"}});
    scene.run(one_turn);
    ++tries;
    escapes += is_seen() ? 0 : 1;
  }
  EXPECT_GT(tries, 0);
  EXPECT_EQ(escapes, tries);
}

TEST(Encoder, AHitEarnsNothingInATeamModeAndTheCommandCanBeTakenOnTheMove) {
  Scene scene = team_scene(Mode::orders);
  scene.place(1, {1, 59, 90});
  Lens lens(scene);
  scene.run(one_turn);
  lens.choose(1, {{"attack", "melee"}});
  lens.choose(3, {{"move", "site[0]"}});
  scene.run(one_turn);
  EXPECT_EQ(scene.victims(), std::vector{2});
  EXPECT_THAT(lens.merits(), testing::Each(0));
  lens.choose(3, {{"move", "site[1]"}, {"attack", "take_command"}});
  scene.run(one_turn);
  EXPECT_EQ(lens.view(3)["role.captain"], 1);
}

TEST(Encoder, EitherTeamFindsItsOwnStandFirstAndCanCaptureTheFlag) {
  for (const Seat seat : {1, 3}) {
    Scene scene = team_scene(Mode::flag);
    Lens lens(scene);
    lens.choose(seat, {{"move", "site[1]"}, {"gait", "run"}});
    scene.run(30);
    EXPECT_EQ(lens.view(seat)["role.carries_flag"], 1);
    EXPECT_EQ(lens.view(seat)["flag[1].known"], 1);
    EXPECT_FALSE(lens.view(seat).offers("attack", "grenade_ahead"));
    lens.choose(seat, {{"move", "site[0]"}});
    scene.run(120);
    EXPECT_EQ(lens.merits()[seat], points_for_a_grab + points_for_a_capture);
  }
}

}  // namespace
}  // namespace holmgang::paintbol::test

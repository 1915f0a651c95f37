#include "scene.hpp"

namespace holmgang::paintbol::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// Seat 0 sees the enemy 1 ahead, but not the enemy 2 behind it.
std::vector<Spot> ahead_and_behind() { return {{50, 20}, {20, 20}}; }

TEST(Frames, APersonIsShownOnlyTheEventsThatTheSeatSenses) {
  const Scene scene({{30, 20}}, ahead_and_behind());
  const auto shown = [&](const Event& event) {
    return PaintBol::senses(scene.state(), scene.setup(), 0, event);
  };
  EXPECT_TRUE(shown(ShotEvent{0}));
  EXPECT_TRUE(shown(ShotEvent{1}));
  EXPECT_FALSE(shown(ShotEvent{2}));
  EXPECT_TRUE(shown(MeleeEvent{1}));
  EXPECT_FALSE(shown(MeleeEvent{2}));
  EXPECT_TRUE(shown(BurstEvent{{45, 0, 25}}));
  EXPECT_FALSE(shown(BurstEvent{{15, 0, 25}}));
  EXPECT_TRUE(shown(StatusEvent{0}));
  EXPECT_FALSE(shown(StatusEvent{1}));
  EXPECT_FALSE(shown(HitEvent{2, 0}));
  EXPECT_FALSE(shown(MessageEvent{.speaker = 1, .hearers = {0}}));
}

TEST(Frames, TellWhatEachPlayerSeesAndHearsAndWhereItGoes) {
  Scene scene({{30, 20}}, ahead_and_behind());
  scene.plant_grenade(1, 10, 20, 9);
  scene.plant_grenade(1, 40, 25, 9);
  scene.me(2).move_to({20, 0, 35}, Pace::run);
  scene.run(0.5F);
  const Frame frame = PaintBol::frame(scene.state(), scene.setup(), std::nullopt);
  EXPECT_THAT(frame.players[0].sees_grenades, ElementsAre(1));
  EXPECT_EQ(only(frame.players[0].hears).action, Activity::run);
  EXPECT_THAT(frame.players[0].path, IsEmpty());
  EXPECT_LT(glm::distance(frame.players[2].path.at(0), Vec2(20, 35)), 0.01F);
}

}  // namespace
}  // namespace holmgang::paintbol::test

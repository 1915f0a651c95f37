#include <gtest/gtest.h>

#include "holmgang/built_ins.hpp"
#include "holmgang/engine/match.hpp"
#include "holmgang/paintbol/player.hpp"

namespace holmgang::paintbol {
namespace {

/// Fires without aiming, sets off for the furthest corner, and throws on its second turn.
struct Stumbler {
  static void act(Player& me) {
    if (me.time() > 0) throw std::runtime_error("tripped");
    me.shoot();
    me.move_to({me.position().x < 30 ? 59 : 1, 0, me.position().z < 30 ? 59 : 1}, Pace::run);
  }
};

TEST(Faults, AreExplainedAndACrashedPlayerStandsStill) {
  Registry registry = built_ins();
  registry.add_agent<Stumbler>("stumbler", "");
  const MatchPlan plan{.game = "paintbol", .teams = {{"stumbler"}, {""}}, .rules = {{"team_size", "1"}}};
  Match match(registry, resolve(registry, plan),
              std::make_shared<Map>(Terrain::flat(60, 60), std::vector<Object>()));
  const auto position = [&] { return to_value(match.observe(0))["me"]["position"]; };

  const Value start = position();
  while (match.tick() < ticks_per_turn) match.step();
  const Value at_crash = position();
  EXPECT_NE(at_crash, start);
  EXPECT_EQ(match.result().teams[0].players[0].error, "aim before shooting");

  while (match.tick() < 4 * ticks_per_turn) match.step();
  EXPECT_EQ(position(), at_crash);
  EXPECT_EQ(match.result().teams[0].players[0].error, "tripped");
}

}  // namespace
}  // namespace holmgang::paintbol

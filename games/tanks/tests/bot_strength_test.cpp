#include <gtest/gtest.h>

#include <map>

#include "holmgang/built_ins.hpp"
#include "holmgang/engine/match.hpp"
#include "holmgang/hosting.hpp"

// Small samples of what bench/tanks_survey.cpp measures on many maps.
namespace holmgang {
namespace {

class TankStrength : public testing::Test {
 protected:
  /// The first agent's.
  struct Showing {
    double wins = 0;    ///< As a share.
    double damage = 0;  ///< Taken in a match.
  };

  Showing play(const std::string& mode, const char* first, const char* second, int matches) {
    const GameEntry& game = registry_.game("tanks");
    MatchSpec spec{.plan = {.game = game.name,
                            .teams = {parse_agent(game, first), parse_agent(game, second)},
                            .rules = {{"mode", mode}}}};
    Showing showing;
    for (int i = 0; i < matches; ++i) {
      spec.plan.seed = 1 + i % 4;
      SharedMap& map = maps_[{mode, spec.plan.seed}];
      if (!map) map = map_for(registry_, spec);
      spec.plan.seed = i;
      Match match(registry_, resolve(registry_, spec.plan), map);
      while (!match.over()) match.step();
      const MatchResult result = match.result();
      showing.wins += result.winner == 0 ? 1 : 0;
      showing.damage += result.teams[0].players[0].stats["damage_taken"].number();
      for (const TeamResult& team : result.teams) {
        for (const PlayerResult& player : team.players) EXPECT_EQ(player.error, "") << player.agent;
      }
    }
    return {showing.wins / matches, showing.damage / matches};
  }

 private:
  Registry registry_ = built_ins();
  std::map<std::pair<std::string, Seed>, SharedMap> maps_;
};

TEST_F(TankStrength, EachLevelHurtsAceMoreThanTheOneBefore) {
  double before = 0;
  for (const char* level : {"beginner", "intermediate", "advanced"}) {
    const double damage = play("assault", "ace", level, 16).damage;
    EXPECT_GT(damage, before + 5) << level;
    before = damage;
  }
}

TEST_F(TankStrength, EachLevelWinsItsDuelsWithTheOneBefore) {
  EXPECT_GE(play("duel", "intermediate", "beginner", 12).wins, 0.75);
  EXPECT_GE(play("duel", "advanced", "intermediate", 12).wins, 0.7);
}

TEST_F(TankStrength, CasualUsuallyBeatsBeginners) {
  EXPECT_GT(play("assault", "casual", "beginner", 16).wins, 0.55);
}

TEST_F(TankStrength, AParkedTankBeatsNobody) {
  for (const char* mode : {"assault", "duel"}) {
    for (const char* level : {"beginner", "intermediate", "advanced", "mixed"})
      EXPECT_EQ(play(mode, "idle", level, 1).wins, 0) << level << " in " << mode;
  }
}

TEST_F(TankStrength, CasualBeatsTheDifficultiesAboutAsOftenAsTheySay) {
  for (const auto& [name, share] : {std::pair("easy", 0.75), {"normal", 0.5}, {"hard", 0.25}})
    EXPECT_NEAR(play("assault", "casual", name, 24).wins, share, 0.24) << name;
}

}  // namespace
}  // namespace holmgang

#include <gtest/gtest.h>

#include <algorithm>

#include "holmgang/built_ins.hpp"
#include "holmgang/engine/match.hpp"
#include "holmgang/hosting.hpp"
#include "holmgang/steal_tower/player.hpp"

// Small samples of what bench/steal_tower_survey.cpp measures on many fields.
namespace holmgang {
namespace {

/// Drops everything for any warehouse that it can rob.
struct Robber {
  static void act(steal_tower::Player& me) {
    auto trip = me.nearest(me.open_warehouses());
    if (!trip && !me.full()) trip = me.nearest(me.logs());
    me.move_to(trip ? trip->site : me.home());
  }
};

/// Shares of the matches.
struct RaceShares {
  std::vector<double> by_seat, by_home;
  double finished = 0;
  double thefts = 0;  ///< In a match.
};

class Strength : public testing::Test {
 protected:
  Strength() { registry_.add_agent<Robber>("robber", ""); }

  RaceShares race(const std::vector<std::string>& agents, int fields, int matches_on_each) {
    MatchSpec spec{.plan = {.game = "steal-tower"}};
    for (const std::string& agent : agents)
      spec.plan.teams.push_back(parse_agent(registry_.game(spec.plan.game), agent));
    RaceShares shares{std::vector<double>(agents.size()), std::vector<double>(agents.size())};
    for (int field = 1; field <= fields; ++field) {
      spec.plan.seed = field;
      SharedMap& map = maps_[{agents.size(), field}];
      if (!map) map = map_for(registry_, spec);
      for (int i = 0; i < matches_on_each; ++i) {
        spec.plan.seed = derive_seed(field, "match", i);
        add(Match(registry_, resolve(registry_, spec.plan), map), 1. / (fields * matches_on_each), shares);
      }
    }
    return shares;
  }

 private:
  static void add(Match match, double weight, RaceShares& shares) {
    while (!match.over()) match.step();
    const MatchResult result = match.result();
    shares.finished += result.end == "tower" ? weight : 0;
    for (const TeamResult& team : result.teams) {
      const PlayerResult& player = team.players[0];
      shares.thefts += weight * player.stats["thefts"].number();
      EXPECT_EQ(player.faults.invalid_actions, 0);
      EXPECT_FALSE(player.faults.crashed) << player.error;
    }
    if (!result.winner) return;
    shares.by_seat[*result.winner] += weight;
    const Value frame = to_value(match.frame());
    shares.by_home[static_cast<int>(frame["players"].list()[*result.winner]["warehouse"]["id"].number())] +=
        weight;
  }

  Registry registry_ = built_ins();
  std::map<std::pair<std::size_t, int>, SharedMap> maps_;
};

TEST_F(Strength, MarkovWinsLessTheMoreItIdles) {
  double before = 1;
  for (const std::string chance : {"0", "0.35", "1"}) {
    const double share = race({"markov:idle_chance=" + chance, "casual"}, 6, 8).by_seat[0];
    EXPECT_LT(share, before - 0.1) << chance;
    before = share;
  }
}

TEST_F(Strength, DifficultiesWinAboutTheirShares) {
  for (const auto& [name, share] : {std::pair("easy", 0.25), {"normal", 0.5}, {"hard", 0.75}})
    EXPECT_NEAR(race({name, "casual"}, 12, 8).by_seat[0], share, 0.17) << name;
}

TEST_F(Strength, GreedyBeatsTheOtherBots) {
  for (const char* other : {"markov", "casual"})
    EXPECT_GT(race({"greedy", other}, 4, 5).by_seat[0], 0.7) << other;
}

TEST_F(Strength, NoStartIsFavoured) {
  const RaceShares shares = race({"greedy", "greedy", "greedy"}, 6, 20);
  // Three standard errors.
  for (const double share : shares.by_seat) EXPECT_NEAR(share, 1. / 3, 0.13);
  for (const double share : shares.by_home) EXPECT_NEAR(share, 1. / 3, 0.13);
}

TEST_F(Strength, NoClassDominates) {
  for (const auto& [one, other] :
       {std::pair("builder", "thief"), {"builder", "strongman"}, {"thief", "strongman"}}) {
    const std::string greedy = "greedy:class=";
    EXPECT_LE(std::ranges::max(race({greedy + one, greedy + other}, 24, 4).by_seat), 0.65)
        << one << ", " << other;
  }
}

TEST_F(Strength, NoClassDominatesACrowd) {
  std::vector<std::string> agents;
  for (int pair = 0; pair < 2; ++pair)
    agents.insert(agents.end(), {"greedy", "greedy:class=thief", "greedy:class=strongman"});
  const std::vector<double> seats = race(agents, 10, 10).by_seat;
  const auto [least, most] = std::minmax({seats[0] + seats[3], seats[1] + seats[4], seats[2] + seats[5]});
  EXPECT_LE(most / (most + least), 0.65);
}

TEST_F(Strength, StealingDoesNotStallTheGame) {
  for (const int builders : {2, 6}) {
    for (const std::string agent : {"robber", "greedy:spite=1000,class=thief"}) {
      const RaceShares shares = race(std::vector(builders, agent), 2, builders == 2 ? 5 : 2);
      EXPECT_GE(shares.finished, 0.95) << builders << " of " << agent;
      EXPECT_GT(shares.thefts, builders) << builders << " of " << agent;
    }
  }
}

}  // namespace
}  // namespace holmgang

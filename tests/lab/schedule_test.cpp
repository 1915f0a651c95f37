#include "lab/tournament/schedule.hpp"

#include <gtest/gtest.h>

#include <set>

#include "lab/tournament/swiss.hpp"
#include "support/scratch.hpp"

namespace holmgang::lab {
namespace {

TEST(SwissPairing, GivesUpNeighboursToAvoidARematch) {
  using Pairs = std::vector<RankPair>;
  EXPECT_EQ(pair_neighbours(4, [](std::size_t, std::size_t) { return false; }), (Pairs{{0, 1}, {2, 3}}));
  EXPECT_EQ(pair_neighbours(6, [](std::size_t one, std::size_t) { return one == 4; }),
            (Pairs{{0, 1}, {2, 4}, {3, 5}}));
  EXPECT_EQ(pair_neighbours(4, [](std::size_t, std::size_t) { return true; }), (Pairs{{0, 1}, {2, 3}}));
}

/// The agent with the lower id always wins.
class Schedules : public testing::Test {
 protected:
  void enrol(int agents) {
    if (store.is_blank()) store.start_over(record, nullptr);
    store.begin_run(record);
    while (std::ssize(field) < agents)
      field.push_back({.name = "agent " + std::to_string(100 + field.size())});
    store.enrol(field);
  }

  /// Returns the new matches.
  std::vector<MatchRecord> play(TournamentFormat format) {
    Schedule schedule(store, record, format, field);
    const Schedule::Size size = schedule.size();
    std::vector<MatchRecord> matches;
    for (const int round : schedule.rounds()) {
      for (const Booking& booking : schedule.book(round)) {
        for (MatchId id = booking.first_id; id < booking.first_id + booking.matches; ++id) {
          if (store.has_match(id)) continue;
          MatchRecord& match = matches.emplace_back(booked_match(record, booking, id));
          match.result = match.teams[0].agent < match.teams[1].agent ? 1 : 0;
          match.result_b = 1 - match.result;
          if (all_forfeit_against == match.teams[0].agent || all_forfeit_against == match.teams[1].agent)
            match.result = match.result_b = 0;
          store.add(match, {.teams = {{}, {}}});
        }
      }
      store.commit();
    }
    EXPECT_EQ(std::ssize(matches), size.wanted - size.played);
    return matches;
  }

  test::Scratch scratch;
  ResultsWriter store{scratch / "results.db"};
  TournamentRecord record{.seed = 1, .matches_per_pair = 2};
  std::vector<AgentRecord> field;
  AgentId all_forfeit_against = 0;  ///< It forfeits too.
};

TEST_F(Schedules, TeamsWithDifferentRolesAreSwappedToo) {
  record.symmetric = false;
  enrol(2);
  const std::vector<MatchRecord> matches = play(TournamentFormat::round_robin);
  ASSERT_EQ(matches.size(), 2);
  EXPECT_EQ(matches[0].teams[0].agent, matches[1].teams[1].agent);
  EXPECT_EQ(matches[0].seed, matches[1].seed);
  std::swap(field[0], field[1]);
  EXPECT_TRUE(play(TournamentFormat::round_robin).empty());
}

TEST_F(Schedules, OneRoleIsKeptAndTheSeedChanged) {
  record.role = 1;
  enrol(2);
  std::swap(field[0], field[1]);
  const std::vector<MatchRecord> matches = play(TournamentFormat::round_robin);
  ASSERT_EQ(matches.size(), 2);
  for (const MatchRecord& match : matches) EXPECT_EQ(match.teams[1].agent, field[0].id);
  EXPECT_EQ(matches[0].map_seed, matches[1].map_seed);
  EXPECT_NE(matches[0].seed, matches[1].seed);
}

TEST_F(Schedules, SwissHasNoRematchAndNoSecondByeAndBringsTheBestTogether) {
  record.rounds = default_swiss_rounds(61);
  enrol(61);
  std::set<std::pair<AgentId, AgentId>> met;
  std::map<AgentId, int> rounds_played;
  for (const MatchRecord& match : play(TournamentFormat::swiss)) {
    EXPECT_TRUE(met.emplace(match.teams[0].agent, match.teams[1].agent).second);
    ++rounds_played[match.teams[0].agent];
  }
  EXPECT_EQ(met.size(), 8 * 60);
  for (const AgentRecord& agent : field) EXPECT_GE(rounds_played[agent.id], 7);
  EXPECT_TRUE(met.contains({1, 2}));
}

TEST_F(Schedules, SwissGivesNeitherSideAPointForADoubleForfeit) {
  record.rounds = 2;
  all_forfeit_against = 1;
  enrol(16);
  std::map<AgentId, double> points;
  int between_winners = 0;
  for (const MatchRecord& match : play(TournamentFormat::swiss)) {
    const auto& [a, b] = match.teams;
    if (match.round == 1) {
      points[a.agent] += match.result;
      points[b.agent] += match.result_b;
      continue;
    }
    between_winners += points[a.agent] + points[b.agent] == 4 ? 1 : 0;
    // Both that forfeited stand last, as their opponents have no point either.
    EXPECT_TRUE(a.agent != 1 || points[b.agent] == 0);
  }
  EXPECT_EQ(between_winners, 2 * 3);
  for (const Booking& booking : store.bookings(1)) {
    const PlayedSoFar played = store.played(booking);
    EXPECT_EQ(played.points_a + played.points_b, booking.a == 1 ? 0 : 2);
  }
}

TEST_F(Schedules, ALatecomerCatchesUpOnEverySwissRound) {
  record.rounds = 3;
  enrol(8);
  play(TournamentFormat::swiss);
  enrol(9);
  std::set<AgentId> opponents;
  for (const MatchRecord& match : play(TournamentFormat::swiss)) {
    EXPECT_EQ(std::max(match.teams[0].agent, match.teams[1].agent), 9);
    opponents.insert(std::min(match.teams[0].agent, match.teams[1].agent));
  }
  EXPECT_EQ(opponents.size(), 3);
  EXPECT_TRUE(play(TournamentFormat::swiss).empty());
  record.matches_per_pair = 4;
  store.begin_run(record);
  EXPECT_EQ(play(TournamentFormat::swiss).size(), 2 * (12 + 3));
}

}  // namespace
}  // namespace holmgang::lab

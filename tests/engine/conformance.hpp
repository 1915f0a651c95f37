#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "matches.hpp"

namespace holmgang::test {

std::string test_name(const testing::TestParamInfo<std::string>& game);

/// What every registered game must do. The parameter is a game's name; no test here knows any game.
class Conformance : public testing::TestWithParam<std::string> {
 protected:
  /// Tests stop here, however long the game would go on.
  static constexpr int most_turns = 80;

  static const Registry& registry();
  static const GameEntry& game() { return registry().game(GetParam()); }

  /// Every seat is external.
  Match external_match(Seed seed = 1) const;
  /// As many matches as it takes to seat each of the game's agents.
  std::vector<Match> bot_matches(Seed seed = 1) const;
  /// Those, and one in which every other seat is external.
  std::vector<Match> matches(Seed seed = 1) const;

  static bool running(const Match& match);
  /// Sends a random action to each external seat, the same whenever the tick and the salt are the same.
  /// Returns how many were accepted.
  static int order_at_random(Match& match, Seed salt = 0);
  /// One tick, with random actions for the external seats.
  static void advance(Match& match);
  /// Advances for as long as the match is running, calls `after_tick` each time, and returns every hash.
  static std::vector<std::uint64_t> play(Match& match, const std::function<void()>& after_tick = [] {});
  /// Duplicates the match at several ticks, with orders pending, and plays all of them side by side.
  static void expect_same_course(Match& original, const std::function<Match(const Match&)>& duplicate);

  static SharedMap fresh_map();

 private:
  static MatchPlan external_plan(Seed seed);

  SharedMap map_ = fresh_map();
};

}  // namespace holmgang::test

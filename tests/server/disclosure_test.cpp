#include "server/stream/disclosure.hpp"

#include <gtest/gtest.h>

namespace holmgang::server {
namespace {

TEST(Disclosure, TeamsAfterThoseThatItNamesKeepTheirNames) {
  const Disclosure disclosure{.team_names = {"Brave Otter", "Calm Owl"}};
  MatchResult result;
  for (const char* team : {"blue", "red", "green"})
    result.teams.push_back(
        {.name = team, .players = {{.seat = static_cast<Seat>(result.teams.size()), .agent = "bot"}}});
  const MatchResult shown = disclosure.of(result);
  EXPECT_EQ(shown.teams[1].players[0].agent, "Calm Owl");
  EXPECT_EQ(shown.teams[2].name, "green");
  EXPECT_EQ(shown.teams[2].players[0].agent, "bot");
}

}  // namespace
}  // namespace holmgang::server

#include "hosting/protocol/agent_clock.hpp"

#include <gtest/gtest.h>

namespace holmgang {
namespace {

AgentClock clock_in_play() {
  AgentClock clock(Clocks{.start_time = 10, .turn_time = 1, .time_bank = 4, .stall_time = 3});
  clock.set_in_play(true);
  return clock;
}

TEST(AgentClock, StartingHasItsOwnAllowanceAndSparesTheBank) {
  AgentClock clock(Clocks{.start_time = 10, .time_bank = 4});
  EXPECT_FALSE(clock.overdrawn(10));
  EXPECT_TRUE(clock.overdrawn(10.5));
  EXPECT_EQ(clock.settle(9), 9);
  EXPECT_EQ(clock.bank(), 4);
}

TEST(AgentClock, LongTurnsDrawOnTheBankAndShortOnesDoNotFillIt) {
  AgentClock clock = clock_in_play();
  EXPECT_FALSE(clock.overdrawn(5));
  EXPECT_EQ(clock.settle(2.5), 2.5);
  EXPECT_EQ(clock.bank(), 2.5);
  EXPECT_EQ(clock.settle(2.75), 0.25);
  EXPECT_EQ(clock.bank(), 2.5);
  EXPECT_TRUE(clock.overdrawn(2.75 + 3.75));
}

TEST(AgentClock, AnEmptyBankLeavesTheTurnTime) {
  AgentClock clock = clock_in_play();
  clock.settle(100);
  EXPECT_EQ(clock.bank(), 0);
  EXPECT_FALSE(clock.overdrawn(101));
  EXPECT_TRUE(clock.overdrawn(101.25));
}

TEST(AgentClock, TheEnginesWorkForTheAgentIsCharged) {
  AgentClock clock = clock_in_play();
  clock.charge_for_engine_work(3);
  EXPECT_TRUE(clock.overdrawn(2.5));
}

TEST(AgentClock, SleepAddsUpUntilAnAnswer) {
  AgentClock clock = clock_in_play();
  clock.sleep(2);
  clock.sleep(2);
  EXPECT_TRUE(clock.stalled(false));
  EXPECT_FALSE(clock.stalled(true));
  clock.note_answer();
  EXPECT_FALSE(clock.stalled(false));
}

TEST(AgentClock, WithoutClocksNothingIsTooLong) {
  AgentClock clock(std::nullopt);
  clock.sleep(1e9);
  EXPECT_FALSE(clock.overdrawn(1e9));
  EXPECT_FALSE(clock.stalled(false));
  EXPECT_EQ(clock.bank(), std::nullopt);
}

}  // namespace
}  // namespace holmgang

#include "holmgang/ai/q_learning.hpp"

#include <gmock/gmock.h>

#include <array>
#include <cmath>

#include "holmgang/core/archive.hpp"
#include "support/scratch.hpp"

namespace holmgang::ai {
namespace {

// A corridor of five cells. Leaving it to the left pays 1, and to the right 2.
constexpr int corridor_cells = 5;
constexpr int to_the_left = 0, to_the_right = 1;

QTable corridor_lessons(const QTable* table, int walks, Seed seed) {
  const QLearning learning{.table = table, .critic = {0.6F}, .curiosity = {.least = 0.3F}};
  QMemory memory{{.scheme = "corridor", .actions = 2, .span = 10}};
  Random random(seed);
  for (int walk = 0; walk < walks; ++walk) {
    int cell = walk % corridor_cells;
    while (cell >= 0 && cell < corridor_cells)
      cell += learning.decide(memory, 0, {cell}, random) == to_the_right ? 1 : -1;
    learning.conclude(memory, cell < 0 ? 1 : 2);
  }
  return memory.lessons;
}

void expect_corridor_solved(const QTable& table) {
  const std::array<float, corridor_cells> left{1, 0.6F, 0.36F, 0.432F, 0.72F};
  const std::array<float, corridor_cells> right{0.36F, 0.432F, 0.72F, 1.2F, 2};
  for (int cell = 0; cell < corridor_cells; ++cell) {
    EXPECT_NEAR(table.at(cell, to_the_left).value, left.at(cell), 1e-3) << cell;
    EXPECT_NEAR(table.at(cell, to_the_right).value, right.at(cell), 1e-3) << cell;
  }
}

TEST(QLearning, FindsTheExactValuesOfACorridor) {
  expect_corridor_solved(corridor_lessons(nullptr, 2000, 1));
}

TEST(QLearning, FindsThemTooFromLessonsPooledRoundByRound) {
  QTable table{.scheme = "corridor", .actions = 2, .span = 10};
  for (Seed round = 0; round < 50; ++round) {
    const QTable before = table;
    for (Seed pupil = 0; pupil < 4; ++pupil) table.add(corridor_lessons(&before, 10, 4 * round + pupil));
  }
  expect_corridor_solved(table);
}

TEST(QLearning, DependsOnTheSeedAlone) {
  const auto hash_after = [](Seed seed) { return hash_of(ref_to(corridor_lessons(nullptr, 20, seed))); };
  EXPECT_EQ(hash_after(1), hash_after(1));
  EXPECT_NE(hash_after(1), hash_after(2));
}

TEST(QLearning, TheActorTakesTheBestPossibleActionAndDrawsTies) {
  QTable table{.actions = 4};
  table.add(0, 0, {9, 1});
  table.add(0, 2, {-1, 1});
  Random random(1);
  EXPECT_EQ(Actor::choose({nullptr, table}, {0}, random), 0);
  std::array<int, 4> taken{};
  for (int draw = 0; draw < 1000; ++draw) ++taken.at(Actor::choose({nullptr, table}, {0, 0b1110}, random));
  EXPECT_EQ(taken[1] + taken[3], 1000);
  EXPECT_NEAR(taken[1], 500, 60);
}

TEST(QLearning, TheCriticLooksAheadOnlyToWhatIsPossible) {
  QTable table{.actions = 2};
  table.add(3, 0, {10, 1});
  table.add(3, 1, {-4, 1});
  const Critic critic{0.5F};
  EXPECT_EQ(critic.judge({nullptr, table}, 1, Dilemma{3}), 6);
  EXPECT_EQ(critic.judge({nullptr, table}, 1, Dilemma{3, 0b10}), -1);
  EXPECT_EQ(critic.judge({nullptr, table}, 1, std::nullopt), 1);
}

TEST(QLearning, TheLearnerAveragesAndThenForgets) {
  QTable table{.span = 4};
  for (const float worth : {1.F, 2.F, 3.F, 6.F}) Learner::learn(table, {0, 0}, worth);
  EXPECT_FLOAT_EQ(table.at(0, 0).value, 3);
  Learner::learn(table, {0, 0}, 7);
  EXPECT_FLOAT_EQ(table.at(0, 0).value, 4);
  EXPECT_EQ(table.at(0, 0).tries, 5);
}

TEST(QLearning, CuriosityFadesAndPrefersWhatIsUntried) {
  QTable table{.actions = 2};
  table.add(0, 0, {5, 100'000});
  Random random(1);
  int experiments = 0;
  for (int draw = 0; draw < 1000; ++draw) {
    EXPECT_TRUE(Curiosity().suggest({nullptr, table}, {1}, random));
    const std::optional<int> action = Curiosity().suggest({nullptr, table}, {0}, random);
    experiments += action ? 1 : 0;
    EXPECT_NE(action, 0);
  }
  EXPECT_NEAR(experiments, 100, 35);
}

TEST(QLearning, WhatWasLearnedSinceAnEarlierTableCountsOnce) {
  QTable earlier;
  earlier.add(0, 0, {10, 2});
  earlier.add(1, 0, {5, 1});
  QTable later = earlier;
  later.add(0, 0, {4, 2});
  const QTable news = later.since(earlier);
  EXPECT_EQ(news.at(0, 0).tries, 2);
  EXPECT_FLOAT_EQ(news.at(0, 0).value, 4);
  EXPECT_EQ(news.situations_met(), 1);
}

TEST(QLearning, ATableRefusesLessonsOfAnotherScheme) {
  QTable table{.scheme = "old"};
  EXPECT_THAT(test::refusal_of([&] { table.add({.scheme = "new"}); }), testing::HasSubstr("another version"));
  table.add(7, 0, {1, 1});
  EXPECT_EQ(table.situations_met(), 1);
}

}  // namespace
}  // namespace holmgang::ai

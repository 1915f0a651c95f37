#include <gmock/gmock.h>

#include <numeric>

#include "holmgang/built_ins.hpp"
#include "holmgang/engine/learning.hpp"
#include "hosting/run.hpp"
#include "support/scratch.hpp"

namespace holmgang::tanks {
namespace {

Learned blank_learner() { return untrained(built_ins().game("tanks"), "learner").value_or(Learned{}); }

int tries_in(const ai::QTable& table) { return std::reduce(table.tries.begin(), table.tries.end()); }

/// Five learners against one player, some seconds in.
Match battle_of_learners(const ai::QTable& table, Learning learning, int seconds) {
  const MatchSpec spec{{"tanks", {{"ace"}, with_table({"learner"}, table, learning)}, 3}};
  Match match = start_match(built_ins(), spec, resolve(built_ins(), spec.plan));
  while (!match.over() && match.layout().seconds(match.tick()) < seconds) match.step();
  return match;
}

TEST(Learner, PoolsTheLessonsOfAllItsSeats) {
  Learned learned = blank_learner();
  const Match match = battle_of_learners(learned.table, Learning::on, 30);
  learned.learn_from(match, 0);
  EXPECT_EQ(learned.matches, 0);
  learned.learn_from(match, 1);
  EXPECT_EQ(learned.matches, 1);
  // One seat decides about once a second.
  EXPECT_GT(tries_in(learned.table), 60);
  const MatchResult result = match.result();
  for (const PlayerResult& player : result.teams.at(1).players) EXPECT_EQ(player.error, "");
}

TEST(Learner, TakesNoLessonsUnlessItIsLearning) {
  Learned learned = blank_learner();
  learned.learn_from(battle_of_learners(learned.table, Learning::off, 10), 1);
  EXPECT_EQ(tries_in(learned.table), 0);
}

TEST(Learner, GoesOnFromASaveWithItsTableAndLessons) {
  Learned learned = blank_learner();
  learned.learn_from(battle_of_learners(learned.table, Learning::on, 10), 1);
  Match resumed = Match::load(built_ins(), battle_of_learners(learned.table, Learning::on, 13).save());
  const Match whole = battle_of_learners(learned.table, Learning::on, 25);
  while (resumed.tick() < whole.tick()) resumed.step();
  EXPECT_EQ(resumed.hash(), whole.hash());
  EXPECT_EQ(lessons_of(resumed, 1).value_or(ai::QTable{}).values,
            lessons_of(whole, 1).value_or(ai::QTable{}).values);
}

TEST(Learner, RefusesATableThatMeansSomethingElse) {
  const holmgang::test::Scratch folder;
  const auto refusal_after = [&](const auto& change) {
    Learned learned = blank_learner();
    change(learned.table);
    save_learned(learned, folder / "t.htable");
    return holmgang::test::refusal_of([&] { load_learned(built_ins().game("tanks"), folder / "t.htable"); });
  };
  using testing::HasSubstr;
  EXPECT_EQ(refusal_after([](ai::QTable& table) { table.add(3, 1, {2, 1}); }), "(accepted)");
  EXPECT_THAT(refusal_after([](ai::QTable& table) { table.scheme += "0"; }), HasSubstr("another version"));
  EXPECT_THAT(refusal_after([](ai::QTable& table) { table.values = {1}; }), HasSubstr("parts disagree"));
  EXPECT_THAT(refusal_after([](ai::QTable& table) { table.span = 0; }), HasSubstr("span"));
}

}  // namespace
}  // namespace holmgang::tanks

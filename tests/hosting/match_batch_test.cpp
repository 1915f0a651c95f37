#include "hosting/learning/match_batch.hpp"

#include <gtest/gtest.h>

#include <future>
#include <numeric>

#include "holmgang/built_ins.hpp"
#include "holmgang/core/random.hpp"

// What the environments make of a batch is tested in tests/python. These tests are for ThreadSanitizer too,
// which Python cannot load.
namespace holmgang {
namespace {

constexpr int batch_size = 4;

/// Learners against bots on two new maps, whose navmeshes the matches share. Gives what they saw last.
std::vector<float> play_a_batch(const MatchSpec& spec, int threads) {
  const Registry registry = built_ins();
  MatchBatch batch(registry, {spec, batch_size, threads, "test", 2}, {});
  std::vector<int> all(batch_size);
  std::iota(all.begin(), all.end(), 0);
  std::vector<EpisodeStart> starts;
  for (const int index : all) {
    const Settings changes = index < 2 ? Settings{} : Settings{{"time_limit", std::to_string(100 * index)}};
    starts.push_back({index, changes, batch.seated(spec.plan, changes), index % 2});
    starts.back().config.seed = index;
  }
  batch.start(starts, {});

  const std::vector<ActionPart>& parts = batch.encoding().actions;
  std::vector<int> choices(parts.size() * batch_size * batch.seats());
  Random random(1);
  for (int step = 0; step < 12; ++step) {
    for (std::size_t i = 0; i < choices.size(); ++i)
      choices[i] = random.below(static_cast<int>(parts[i % parts.size()].choices.size()));
    batch.step(all, choices, {});
    if (step == 6) batch.restore(batch.save(), {});
  }
  return batch.rows().observations;
}

/// Two batches at once draw on one cache of maps.
void expect_threads_to_change_nothing(const MatchSpec& spec) {
  auto other = std::async(std::launch::async, play_a_batch, spec, 1);
  EXPECT_TRUE(play_a_batch(spec, batch_size) == other.get());
}

TEST(Batches, OfPaintBolAreAlikeOnAnyNumberOfThreads) {
  expect_threads_to_change_nothing(
      {.plan = {"paintbol", {{}, {"heuristic"}}, 0, {{"team_size", "2"}}}, .map_settings = {{"size", "80"}}});
}

TEST(Batches, OfStealTowerAreAlikeOnAnyNumberOfThreads) {
  expect_threads_to_change_nothing(
      {.plan = {"steal-tower", {{}, {"greedy"}}}, .map_settings = {{"size", "50"}}});
}

TEST(Batches, OfTanksAreAlikeOnAnyNumberOfThreads) {
  expect_threads_to_change_nothing({.plan = {"tanks", {{}, {"ace"}}, 0, {{"mode", "duel"}}}});
}

}  // namespace
}  // namespace holmgang

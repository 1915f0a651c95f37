#include "lab/play/runner.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <atomic>
#include <map>

#include "core/cores.hpp"
#include "holmgang/built_ins.hpp"

namespace holmgang::lab {
namespace {

std::atomic<int> maps_made = 0, cores_for_a_map = 0;

struct CountedGround {
  void fields(Fields& /*f*/) {}
  Surface generate(Seed seed) const {
    ++maps_made;
    cores_for_a_map = usable_cores();
    return {built_ins().generator("field").generate({}, seed)->terrain()};
  }
};

/// The map of seed 1 is under water.
struct FirstFlooded {
  void fields(Fields& /*f*/) {}
  Surface generate(Seed seed) const {
    Terrain terrain = built_ins().generator("field").generate({}, seed)->terrain();
    if (seed == derive_seed(1, "surface")) std::ranges::fill(terrain.water, Water::sea);
    return {std::move(terrain)};
  }
};

struct NoObjects {
  void fields(Fields& /*f*/) {}
  std::vector<Object> generate(const Terrain& /*terrain*/, Seed /*seed*/) const { return {}; }
};

class Runners : public testing::Test {
 protected:
  Runners() {
    registry.add_generator<CountedGround, NoObjects>("counted", "");
    maps_made = 0;
  }

  /// Three fixtures on each map.
  static BatchSource batches(int maps) {
    return [maps, made = 0]() mutable -> std::optional<Batch> {
      if (made == maps) return std::nullopt;
      Batch batch{static_cast<Seed>(++made)};
      for (const int seed : {0, 1, 2})
        batch.fixtures.push_back({3 * made + seed, static_cast<Seed>(seed), {{"markov"}, {"casual"}}});
      return batch;
    };
  }

  std::map<std::int64_t, std::string> hashes(int jobs, int maps) {
    std::map<std::int64_t, std::string> by_id;
    thread_runner(registry, conditions, Programs(registry, {}), jobs)
        ->play(batches(maps), [&](const Outcome& outcome) {
          EXPECT_TRUE(by_id.emplace(outcome.id, outcome.result.hash).second);
          return true;
        });
    return by_id;
  }

  Registry registry = built_ins();
  Conditions conditions{"steal-tower", {{"time_limit", "20"}}};
};

TEST_F(Runners, KeepEachJobToOneCore) {
  conditions.map = "counted";
  hashes(1, 1);
  EXPECT_EQ(cores_for_a_map, 1);
}

TEST_F(Runners, GiveTheSameResultsOnAnyNumberOfThreads) {
  const auto alone = hashes(1, 3);
  EXPECT_EQ(alone.size(), 9);
  EXPECT_EQ(hashes(5, 3), alone);
}

TEST_F(Runners, BuildEachMapOnce) {
  conditions.map = "counted";
  hashes(4, 3);
  EXPECT_EQ(maps_made, 3);
}

TEST_F(Runners, PlayWhatASingleMatchWouldAndDetailsChangeNothing) {
  conditions.detailed = true;
  const MatchResult single = run(registry, {{"steal-tower", {{"markov"}, {"casual"}}, 1, conditions.rules}});
  EXPECT_EQ(hashes(2, 1).at(4), single.hash);
}

TEST_F(Runners, StopWhenNoMoreOutcomesAreWanted) {
  int taken = 0;
  thread_runner(registry, conditions, Programs(registry, {}), 2)
      ->play(batches(1'000'000), [&](const Outcome&) { return ++taken < 2; });
  EXPECT_EQ(taken, 2);
}

TEST_F(Runners, ReplaceARefusedMapTheSameWayEveryTime) {
  registry.add_generator<FirstFlooded, NoObjects>("first-flooded", "");
  conditions.map = "first-flooded";
  std::map<std::int64_t, Seed> map_seeds;
  thread_runner(registry, conditions, Programs(registry, {}), 2)
      ->play(batches(2), [&](const Outcome& outcome) {
        map_seeds[outcome.id] = outcome.map_seed;
        // The second fixture of the first batch has its map's seed.
        EXPECT_EQ(outcome.result.seed, outcome.id == 4 ? outcome.map_seed : outcome.id % 3);
        return true;
      });
  EXPECT_EQ(map_seeds.at(3), derive_seed(1, "replacement map", 0) & max_seed);
  EXPECT_EQ(map_seeds.at(6), 2);
  EXPECT_EQ(hashes(1, 2), hashes(2, 2));
}

TEST_F(Runners, PassOnWhatCannotBePlayed) {
  conditions.map_settings = {{"sise", "9"}};
  EXPECT_THAT([&] { hashes(2, 2); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("did you mean 'size'")));
}

}  // namespace
}  // namespace holmgang::lab

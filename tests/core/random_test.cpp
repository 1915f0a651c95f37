#include "holmgang/core/random.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <set>

#include "holmgang/core/archive.hpp"

namespace holmgang {
namespace {

constexpr int draws = 20'000;
/// A true sample of this size passes this Kolmogorov-Smirnov distance once in a thousand times.
constexpr double critical_distance = 0.0138;

double distance_from(const auto& share_below, const auto& draw) {
  std::vector<double> sample(draws);
  std::ranges::generate(sample, draw);
  std::ranges::sort(sample);
  double distance = 0;
  for (int i = 0; i < draws; ++i)
    distance = std::max(distance, std::abs(share_below(sample[i]) - (i + 0.5) / draws));
  return distance;
}

TEST(Random, IsSplitMix64) {
  Random random(1234567);
  EXPECT_EQ(random.bits(), 6457827717110365317U);
  EXPECT_EQ(random.bits(), 3203168211198807973U);
  EXPECT_EQ(random.bits(), 9817491932198370423U);
}

TEST(Random, UniformNumbersFillTheirRange) {
  Random random(1);
  EXPECT_LT(distance_from([](double x) { return x; }, [&] { return random.uniform(); }), critical_distance);
  EXPECT_LT(distance_from([](double x) { return (x + 3) / 10; }, [&] { return random.uniform(-3, 7); }),
            critical_distance);
  EXPECT_LT(distance_from([](double x) { return (x + 180) / 360; }, [&] { return random.direction(); }),
            critical_distance);
}

TEST(Random, NormalNumbersFollowTheBellCurve) {
  Random random(2);
  const auto bell = [](double x) { return std::erfc(-x / std::numbers::sqrt2) / 2; };
  EXPECT_LT(distance_from(bell, [&] { return random.normal(); }), critical_distance);
}

TEST(Random, BelowGivesEachValueEquallyOften) {
  Random random(3);
  std::array<int, 7> counts{};
  for (int i = 0; i < 70'000; ++i) ++counts.at(random.below(7));
  for (const int count : counts) EXPECT_NEAR(count, 10'000, 400);
  EXPECT_EQ(random.below(1), 0);
}

TEST(Random, ChanceKeepsItsProbability) {
  Random random(4);
  const auto successes = [&](float probability) {
    int count = 0;
    for (int i = 0; i < draws; ++i) count += random.chance(probability) ? 1 : 0;
    return count;
  };
  EXPECT_EQ(successes(0), 0);
  EXPECT_NEAR(successes(0.25F), 0.25 * draws, 250);
  EXPECT_EQ(successes(1), draws);
}

TEST(Random, AStreamGoesOnAfterBeingStoredAsJson) {
  Random random(5);
  for (int i = 0; i < 20; ++i) {
    Random restored;
    from_value(parse_json(to_json(to_value(ref_to(random)))), ref_to(restored));
    ASSERT_EQ(restored.bits(), random.bits());
  }
}

TEST(DeriveSeed, DependsOnEveryArgumentAndStaysWithinTheLimit) {
  std::set<Seed> seeds;
  for (const Seed seed : {Seed{0}, Seed{1}, Seed{11}, max_seed}) {
    for (const char* purpose : {"", "1", "map", "map1"}) {
      for (std::uint64_t index = 0; index < 25; ++index) seeds.insert(derive_seed(seed, purpose, index));
    }
  }
  EXPECT_EQ(seeds.size(), 400);
  EXPECT_LT(*seeds.rbegin(), Seed{1} << 53U);
  EXPECT_TRUE(seeds.contains(derive_seed(11, "map")));
}

TEST(DeriveSeed, NeighbouringSeedsDifferInHalfTheirBits) {
  int changed = 0;
  for (Seed seed = 0; seed < 500; ++seed)
    changed += std::popcount(derive_seed(seed, "map") ^ derive_seed(seed + 1, "map"));
  EXPECT_NEAR(changed / 500., 53 / 2., 0.6);
}

}  // namespace
}  // namespace holmgang

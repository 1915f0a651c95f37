#include "app/training.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <latch>

#include "server/endless/chunk_feed.hpp"

namespace holmgang::tanks::app {
namespace {

constexpr const char* full_throttle = R"({"type":"steer","throttle":1,"turn":0})";

Landscape rolling_land() { return Perlin{.octaves = 2, .contours{.sea_level = 0}}.endless(1); }

Landscape level_land() { return Perlin{.octaves = 1, .contours{.height = 0, .sea_level = 0}}.endless(1); }

FreeDrive tank_at(std::int64_t x, std::int64_t z) { return {Model::heavy, level_land(), {x, z}}; }

/// How far east that tank gets at full throttle.
double metres_in(int ticks) {
  FreeDrive drive = tank_at(0, 0);
  for (int tick = 0; tick < ticks; ++tick) drive.tick({.throttle = 1});
  return drive.x();
}

Training training_with(const server::ChunkFeed::Maker& make) {
  return {tank_at(0, 0), std::make_unique<server::ChunkFeed>(500, make, [] {}), [] {}};
}

TEST(TrainingTicks, GoOnWhileEveryChunkWorkerIsStalled) {
  std::latch stalled(2);
  std::latch released(1);
  std::atomic<int> begun = 0;
  const auto stall = [&](ChunkDetail /*chunk*/) {
    if (++begun <= 2) stalled.count_down();
    released.wait();
    return std::string();
  };
  Training training = training_with(stall);
  training.receive(full_throttle);
  training.tick();
  stalled.wait();
  for (int tick = 1; tick < 1000; ++tick) training.tick();
  const Value ride = parse_json(training.next());
  EXPECT_EQ(ride["tick"], Value(1000));
  EXPECT_EQ(ride["x"], Value(metres_in(1000)));
  EXPECT_EQ(training.next(), "");
  EXPECT_EQ(begun, 2);
  released.count_down();
}

TEST(TrainingRide, IsAsFineFarOutAsAtTheOriginAndLiesOnTheLandscape) {
  for (const std::int64_t start : {0, 100'000, -960'000'000}) {
    FreeDrive drive = tank_at(start, -start);
    ASSERT_EQ(drive.x(), start);
    for (int tick = 0; tick < 250; ++tick) drive.tick({.throttle = 1});
    EXPECT_NEAR(drive.x() - static_cast<double>(start), metres_in(250), 1e-6);

    const Landscape land = rolling_land();
    FreeDrive rolling(Model::heavy, land, {start, -start});
    while (rolling.x() < static_cast<double>(start + 48)) rolling.tick({.throttle = 1});
    const std::vector<float> ends = land.levels({start + 48, -start, 2});
    EXPECT_NEAR(rolling.message()["y"].number(),
                std::lerp(land.contours().height_of(ends[0]), land.contours().height_of(ends[1]),
                          rolling.x() - static_cast<double>(start + 48)),
                1e-4);
  }
  EXPECT_NEAR(metres_in(250), 48, 0.2);
}

TEST(TrainingRide, StartsOnDryLand) {
  const Landscape lakes = Perlin{.octaves = 2, .contours{.sea_level = 0.6F}}.endless(1);
  for (const int x : {0, 500, 1000, 1500})
    EXPECT_GT(FreeDrive(Model::light, lakes, {x, 0}).message()["y"].number(), 0);
}

TEST(TrainingRide, StartsOnAHillUnlessItIsPlaced) {
  const Landscape land = rolling_land();
  const DriveStart start = DriveStart::with_a_view(land);
  EXPECT_EQ(land.levels({start.x, start.z})[0], std::ranges::max(land.levels({-160, -160, 11, 11, 32})));
  EXPECT_EQ(FreeDrive(Model::light, land, start).message()["facing"], Value(start.facing));
}

TEST(TrainingRide, TakesOnlySteeringAndNoMoreThanFullThrottle) {
  Training training = training_with([](ChunkDetail /*chunk*/) { return std::string(); });
  for (const char* message : {"", "[]", R"({"type":"act"})", R"({"type":"steer","throttle":"1","turn":0})"})
    EXPECT_THROW(training.receive(message), InputError) << message;
  training.receive(R"({"type":"steer","throttle":1e300,"turn":0})");
  training.tick();
  const std::string lines = training.next();
  EXPECT_EQ(parse_json(lines.substr(0, lines.find('\n')))["x"], Value(metres_in(1)));
}

}  // namespace
}  // namespace holmgang::tanks::app

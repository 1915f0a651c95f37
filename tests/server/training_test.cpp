#include "server/endless/training.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <latch>

#include "holmgang/core/text.hpp"
#include "server/stream/stream.hpp"

namespace holmgang::server {
namespace {

/// Drives over anything, at 0.75 m a tick.
class Hovercraft final : public Vehicle {
  int ticks_per_second() const override { return 50; }
  Ride driven(Ride ride, Steering steering, const Terrain& ground) const override {
    EXPECT_TRUE(ground.contains(ride.position - 12.F) && ground.contains(ride.position + 12.F));
    ride.facing += steering.turn;
    ride.position += heading(ride.facing) * (0.75F * steering.throttle);
    return ride;
  }
};

constexpr const char* full_throttle = R"({"type":"steer","throttle":1,"turn":0})";

Landscape rolling_land() { return Perlin{.octaves = 2, .contours{.sea_level = 0}}.endless(1); }

FreeDrive hovercraft_at(std::int64_t x, std::int64_t z) {
  return {std::make_unique<Hovercraft>(), rolling_land(), {x, z}};
}

std::string bare_chunk_line(ChunkDetail chunk) {
  return line_of(
      Value::Object{{"type", "chunk"}, {"x", chunk.place.x}, {"z", chunk.place.z}, {"step", chunk.step}});
}

/// Keeps what a browser would.
struct ChunkViewer {
  std::set<int> grids;
  std::map<ChunkPlace, int> chunks;

  void catch_up(ChunkFeed& feed) {
    while (!feed.settled()) {
      const std::string lines = feed.take();
      if (lines.empty()) std::this_thread::yield();
      for (const std::string_view line : split(lines, '\n')) {
        if (!line.empty()) read(parse_json(line));
      }
    }
  }

  void read(const Value& message) {
    const auto whole = [&](const char* key) { return static_cast<int>(message[key].number()); };
    if (message["type"].text() == "grid") {
      EXPECT_TRUE(grids.insert(whole("step")).second);
    } else if (message["type"].text() == "drop") {
      EXPECT_EQ(chunks.erase({whole("x"), whole("z")}), 1);
    } else {
      EXPECT_TRUE(grids.contains(whole("step")));
      chunks[{whole("x"), whole("z")}] = whole("step");
    }
  }
};

TEST(TrainingTicks, GoOnWhileEveryChunkWorkerIsStalled) {
  std::latch stalled(2);
  std::latch released(1);
  std::atomic<int> begun = 0;
  const auto stall = [&](ChunkDetail chunk) {
    if (++begun <= 2) stalled.count_down();
    released.wait();
    return bare_chunk_line(chunk);
  };
  Training training(hovercraft_at(0, 0), 500, stall, [] {});
  training.receive(full_throttle);
  training.tick();
  stalled.wait();
  for (int tick = 1; tick < 1000; ++tick) training.tick();
  const Value ride = parse_json(training.next());
  EXPECT_EQ(ride["tick"], Value(1000));
  EXPECT_EQ(ride["x"], Value(750));
  EXPECT_EQ(training.next(), "");
  EXPECT_EQ(begun, 2);
  released.count_down();
}

TEST(TrainingChunks, FollowAViewerFor100KmAndAreDroppedBehindIt) {
  ChunkFeed feed(300, bare_chunk_line, [] {});
  ChunkViewer viewer;
  for (int x = 0; x > -100'000; x -= 410) {
    feed.follow(x, 100);
    viewer.catch_up(feed);
    for (const ChunkDetail& chunk : chunks_in_reach(x, 100, 300))
      ASSERT_TRUE(viewer.chunks.contains(chunk.place)) << x;
    ASSERT_EQ(viewer.chunks.at(ChunkPlace::around(x, 100)), 1);
    ASSERT_LE(viewer.chunks.size(), 12);
    ASSERT_EQ(feed.held(), viewer.chunks.size());
  }
}

TEST(TrainingChunks, DoNotPileUpForAViewerWhoTakesNone) {
  std::latch four_made(4);
  std::atomic<int> made = 0;
  {
    ChunkFeed feed(1000, bare_chunk_line, [&] {
      if (++made <= 4) four_made.count_down();
    });
    feed.follow(0, 0);
    four_made.wait();
    for (int leg = 1; leg < 100; ++leg) feed.follow(1000 * leg, 0);
    EXPECT_EQ(feed.held(), 4);
  }
  EXPECT_EQ(made, 4);
}

TEST(TrainingRide, IsAsFineFarOutAsAtTheOriginAndLiesOnTheLandscape) {
  for (const std::int64_t start : {0, 100'000, -960'000'000}) {
    FreeDrive drive = hovercraft_at(start, -start);
    ASSERT_EQ(drive.x(), start);
    for (int tick = 1; tick <= 64; ++tick) {
      drive.tick({.throttle = 1});
      ASSERT_EQ(drive.x() - static_cast<double>(start), 0.75 * tick);
    }
    const Landscape land = rolling_land();
    EXPECT_NEAR(drive.message()["y"].number(),
                land.contours().height_of(land.levels({start + 48, -start})[0]), 1e-4);
  }
}

TEST(TrainingRide, StartsOnDryLand) {
  const Landscape lakes = Perlin{.octaves = 2, .contours{.sea_level = 0.6F}}.endless(1);
  for (const int x : {0, 500, 1000, 1500})
    EXPECT_GT(FreeDrive(std::make_unique<Hovercraft>(), lakes, {x, 0}).message()["y"].number(), 0);
}

TEST(TrainingRide, StartsOnAHillUnlessItIsPlaced) {
  const Landscape land = rolling_land();
  const DriveStart start = DriveStart::with_a_view(land);
  EXPECT_EQ(land.levels({start.x, start.z})[0], std::ranges::max(land.levels({-160, -160, 11, 11, 32})));
  EXPECT_EQ(FreeDrive(std::make_unique<Hovercraft>(), land, start).message()["facing"], Value(start.facing));
}

TEST(TrainingRide, TakesOnlySteeringAndNoMoreThanFullThrottle) {
  Training training(hovercraft_at(0, 0), 100, [](ChunkDetail /*chunk*/) { return std::string(); }, [] {});
  for (const char* message : {"", "[]", R"({"type":"act"})", R"({"type":"steer","throttle":"1","turn":0})"})
    EXPECT_THROW(training.receive(message), InputError) << message;
  training.receive(R"({"type":"steer","throttle":1e300,"turn":0})");
  training.tick();
  const std::string lines = training.next();
  EXPECT_EQ(parse_json(lines.substr(0, lines.find('\n')))["x"], Value(0.75));
}

}  // namespace
}  // namespace holmgang::server

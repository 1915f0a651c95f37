#include "server/endless/chunk_feed.hpp"

#include <gtest/gtest.h>

#include <latch>

#include "holmgang/core/text.hpp"

namespace holmgang::server {
namespace {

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

TEST(Chunks, FollowAViewerFor100KmAndAreDroppedBehindIt) {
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

TEST(Chunks, DoNotPileUpForAViewerWhoTakesNone) {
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

}  // namespace
}  // namespace holmgang::server

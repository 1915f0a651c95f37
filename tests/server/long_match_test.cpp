#include <gtest/gtest.h>

#include "core/text.hpp"
#include "holmgang/built_ins.hpp"
#include "hosting/run.hpp"
#include "server/bounded_recorder.hpp"
#include "server/stream/stream.hpp"
#include "server/venue.hpp"

namespace holmgang::server {
namespace {

Match endless_battle() {
  const MatchSpec spec{.plan = {.game = "tanks",
                                .teams = {{}, {"idle"}},
                                .seed = 1,
                                .rules = {{"endless", "true"}, {"enemies", "1"}}},
                       .map_settings = {{"size", "30"}}};
  return start_match(built_ins(), spec, resolve(built_ins(), spec.plan));
}

TEST(LongMatch, ItsReplayStopsAtTheLimitAndVerifies) {
  Match match = endless_battle();
  BoundedRecorder recorder(match, 70);
  EXPECT_EQ(recorder.bytes(), "");
  while (match.tick() < 200) {
    match.step();
    recorder.record();
  }
  const Replay replay = Replay::decode(recorder.bytes());
  EXPECT_EQ(replay.last_tick(), 70);
  EXPECT_EQ(replay.find_divergence(built_ins()), std::nullopt);
  EXPECT_EQ(BoundedRecorder(match, 1000).bytes(), "");
}

TEST(LongMatch, AViewerWhoComesLateOrLagsGetsTheLastStretches) {
  Match match = endless_battle();
  const Scene scene(match.map());
  LiveStream stream(built_ins().game("tanks"), match, scene, 0);
  const auto venue = std::make_shared<Venue>(std::vector{0}, false);
  venue->publish(0, stream.header({}));
  const std::unique_ptr<Channel> lagging = venue->join(0, [] {});
  lagging->next();
  for (; match.tick() <= 3000; match.step()) venue->publish(0, stream.tick(), stream.starts_a_stretch());

  const std::string late = venue->join(0, [] {})->next();
  EXPECT_EQ(parse_json(split(late, '\n').at(0))["type"].text(), "header");
  const Value first = parse_json(split(late, '\n').at(1));
  EXPECT_EQ(first["tick"], Value(1500));
  EXPECT_NE(first["frame"].find("="), nullptr);
  EXPECT_NE(first["observation"].find("="), nullptr);
  EXPECT_EQ(first["states"].list().size(), 2U);
  EXPECT_EQ(parse_json(split(lagging->next(), '\n').at(0)), first);
}

}  // namespace
}  // namespace holmgang::server

#include <gtest/gtest.h>

#include "holmgang/built_ins.hpp"
#include "holmgang/core/text.hpp"
#include "hosting/run.hpp"
#include "server/live/viewers.hpp"
#include "server/stream/stream.hpp"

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

TEST(LongMatch, AViewerWhoComesLateOrLagsGetsTheLastStretches) {
  Match match = endless_battle();
  const Scene scene(match.map());
  const Registry registry = built_ins();
  LiveStream stream(registry.game("tanks"), match, scene, 0);
  const auto viewers = std::make_shared<Viewers>(std::vector{0}, false);
  viewers->publish(0, stream.header({}));
  const std::unique_ptr<Channel> lagging = viewers->join(0, [] {});
  lagging->next();
  for (; match.tick() <= 3000; match.step()) viewers->publish(0, stream.tick(), stream.starts_a_stretch());

  const std::string rest = lagging->next();  // Before its seat is taken.
  const std::string late = viewers->join(0, [] {})->next();
  EXPECT_EQ(parse_json(split(late, '\n').at(0))["type"].text(), "header");
  const Value first = parse_json(split(late, '\n').at(1));
  EXPECT_EQ(first["tick"], Value(1500));
  EXPECT_NE(first["frame"].find("="), nullptr);
  EXPECT_NE(first["observation"].find("="), nullptr);
  EXPECT_EQ(first["states"].list().size(), 2U);
  EXPECT_EQ(parse_json(split(rest, '\n').at(0)), first);
}

TEST(LongMatch, AStretchOfManyBlocksComesInWholeLines) {
  const auto viewers = std::make_shared<Viewers>(std::vector<Seat>{}, false);
  std::string published;
  for (int number = 0; number < 1000; ++number) {
    const std::string line = std::to_string(number) + std::string(1000, ' ') + "\n";
    viewers->publish(std::nullopt, line);
    published += line;
  }
  const std::unique_ptr<Channel> viewer = viewers->join(std::nullopt, [] {});
  std::string received;
  for (std::string message = viewer->next(); !message.empty(); message = viewer->next()) {
    EXPECT_EQ(message.back(), '\n');
    received += message.substr(0, message.find('{'));  // Without the status.
  }
  EXPECT_TRUE(received == published);
}

}  // namespace
}  // namespace holmgang::server

#include "hosting/protocol/conversation.hpp"

#include <gmock/gmock.h>

#include "holmgang/built_ins.hpp"

namespace holmgang {
namespace {

using Heard = Conversation::Heard;

class Talk : public testing::Test {
 protected:
  Talk() {
    conversation.send_start(std::nullopt);
    EXPECT_EQ(conversation.hear(R"({"type":"ready"})"), Heard::answer);
    conversation.send_turn(std::nullopt);
  }

  Value answer_to(const std::string& query) {
    outbox.clear();
    EXPECT_EQ(conversation.hear(R"({"type":"query",)" + query + "}"), Heard::nothing_final);
    return parse_json(outbox);
  }

  Registry registry = built_ins();
  MatchSpec spec{.plan = {.game = "steal-tower", .teams = {{""}, {"greedy"}}}};
  Match match{registry, resolve(registry, spec.plan), map_for(registry, spec)};
  std::string outbox;
  AgentStats stats;
  Conversation conversation{match, 0, outbox, stats};
};

TEST_F(Talk, CanJudgesTheLastActionAndOrdersNothing) {
  EXPECT_EQ(to_json(answer_to(R"("ask":"can","actions":[{"do":"stop"},{"do":"stop"}])")),
            R"({"type":"answer","answer":"can","accepted":false,"reason":"only one order at a time"})");
  EXPECT_EQ(to_json(answer_to(R"("ask":"can","actions":[{"do":"stop"}])")["accepted"]), "true");
  match.step();
  EXPECT_EQ(match.last_orders().element(0).shape(), 0U);
  EXPECT_EQ(match.slot(0).invalid_actions, 0);
}

TEST_F(Talk, AMalformedQueryIsAnsweredAndCounted) {
  EXPECT_THAT(answer_to(R"("ask":"pth")")["reason"].text(), testing::HasSubstr("did you mean 'path'"));
  EXPECT_EQ(answer_to(R"("ask":"path")")["reason"].text(), "'to' is missing");
  EXPECT_EQ(match.slot(0).invalid_actions, 2);
  EXPECT_EQ(stats.queries, 2);
}

TEST_F(Talk, ChoicesNeedAnEncoder) {
  EXPECT_EQ(conversation.hear(R"({"type":"act","turn":0,"choices":[2]})"), Heard::answer);
  conversation.obey();
  EXPECT_EQ(match.slot(0).error, "choices: they need an encoder, which ready asks for");
}

TEST_F(Talk, AnAgentWithAnEncoderGetsStepsAndGivesChoices) {
  Conversation encoded(match, 0, outbox, stats);
  EXPECT_EQ(encoded.hear(R"({"type":"ready","encoder":{"log_slot":1}})"), Heard::nothing_final);
  EXPECT_THAT(match.slot(0).error, testing::HasSubstr("did you mean 'log_slots'"));
  EXPECT_EQ(encoded.hear(R"({"type":"ready","encoder":{"log_slots":1,"rival_slots":2}})"), Heard::answer);
  outbox.clear();
  encoded.send_turn(std::nullopt);
  EXPECT_EQ(parse_json(outbox)["mask"].text(), "1011110");
  EXPECT_TRUE(parse_json(outbox)["features"].text().starts_with("AACAP"));  // 1.0: it is alive.

  for (const std::string choices : {"[7]", "[]", "[6]", "[4]"}) {
    EXPECT_EQ(encoded.hear(R"({"type":"act","turn":0,"choices":)" + choices + "}"), Heard::answer);
    encoded.obey();
  }
  EXPECT_EQ(match.slot(0).invalid_actions, 3);
  match.step();
  EXPECT_EQ(match.last_orders().element(0).shape(), 1U);
  while (!encoded.wants_turn()) match.step();
  EXPECT_EQ(encoded.present_turn(), 2);
}

TEST_F(Talk, AnActDoesNothingUntilItIsObeyed) {
  EXPECT_EQ(
      conversation.hear(R"({"type":"act","turn":0,"state":"off","actions":[{"do":"stop"},{"do":"stop"}]})"),
      Heard::answer);
  EXPECT_EQ(match.agent_state(0), "");
  conversation.obey();
  EXPECT_EQ(match.agent_state(0), "off");
  outbox.clear();
  conversation.send_turn(2);
  EXPECT_EQ(to_json(parse_json(outbox)["refused"]),
            R"([{"action":{"do":"stop"},"reason":"only one order at a time"}])");
}

TEST_F(Talk, NoDamagedLineEscapesAsAnException) {
  const std::string line =
      R"({"type":"act","turn":0,"actions":[{"do":"move_to","x":1e3,"z":2}],"drawings":[{"draw":"point","at":{"x":1}}]})";
  Random random(1);
  int garbled = 0;
  for (int i = 0; i < 2000; ++i) {
    std::string damaged = line;
    const int place = random.below(static_cast<int>(line.size()));
    damaged[place] = static_cast<char>(random.below(256));
    const Heard heard = conversation.hear(damaged);
    if (heard == Heard::answer) conversation.obey();
    garbled += heard == Heard::garbled_answer ? 1 : 0;
  }
  EXPECT_GT(garbled, 1000);
  EXPECT_EQ(stats.complaints.size(), 20U);
  outbox.clear();
  conversation.send_turn(std::nullopt);
  EXPECT_EQ(parse_json(outbox)["refused"].list().size(), 32U);
}

}  // namespace
}  // namespace holmgang

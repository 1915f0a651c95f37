#include "hosting/protocol/json_writer.hpp"

#include <bit>

#include "holmgang/core/random.hpp"
#include "hosting/protocol/json_schema.hpp"
#include "squad.hpp"
#include "support/scratch.hpp"

namespace holmgang::test {
namespace {

Value written_and_parsed(ConstRef source) {
  std::string text;
  append_json(source, text);
  return parse_json(text);
}

TEST(JsonWriter, AgreesWithTheValueForEveryKind) {
  Squad squad = busy_squad();
  squad.name = "a \"quote\"\n{";
  for (const Squad& one : {Squad{}, squad})
    EXPECT_TRUE(written_and_parsed(ref_to(one)) == to_value(ref_to(one)));
}

TEST(JsonWriter, FloatsComeBackToTheBit) {
  std::vector<float> numbers{0.F, -0.F, 0.1F, 7.038531e-26F, 1e-45F, 3.4028235e38F, 1e19F, -16'777'216.F};
  for (Random random(1); numbers.size() < 20'000;) {
    const auto number = std::bit_cast<float>(static_cast<std::uint32_t>(random.bits()));
    if (std::isfinite(number)) numbers.push_back(number);
  }
  std::vector<float> back;
  from_value(written_and_parsed(ref_to(numbers)), ref_to(back));
  EXPECT_EQ(hash_of(ref_to(back)), hash_of(ref_to(numbers)));
}

TEST(UnknownKeys, AreSkippedAtAnyDepthOnlyOnRequest) {
  const Value later = parse_json(R"({"lives": 3, "order": {"do": "walk", "to": {"x": 1, "z": 2, "w": 3}}})");
  Squad squad;
  EXPECT_THAT(refusal_of([&] { from_value(later, ref_to(squad)); }), testing::HasSubstr("unknown key 'w'"));
  from_value(later, ref_to(squad), UnknownKeys::skip);
  EXPECT_EQ(std::get<Walk>(squad.order).to, Vec2(1, 2));
}

TEST(JsonSchema, GivesLimitsAndDefaultsOfWhatIsRead) {
  JsonSchema schema;
  EXPECT_EQ(to_json(schema.of(type_of<Squad>(), JsonSchema::Flow::read)), R"({"$ref":"#/$defs/Squad"})");
  const Value& squad = schema.definitions()["Squad"];
  EXPECT_EQ(to_json(squad["properties"]["lives"]),
            R"({"type":"integer","minimum":1,"maximum":99,"default":5})");
  EXPECT_EQ(squad["properties"]["route"]["maxItems"].number(), 3);
  EXPECT_EQ(to_json(squad["additionalProperties"]), "false");
  EXPECT_EQ(to_json(schema.definitions()["Walk"]["required"]), R"(["do","to"])");
  EXPECT_EQ(to_json(schema.definitions()["Stance"]), R"({"enum":["standing","crouching"]})");
}

TEST(JsonSchema, WhatIsWrittenHasEveryKeyAndMayGrow) {
  JsonSchema schema;
  schema.of(type_of<Squad>(), JsonSchema::Flow::written);
  const Value& squad = schema.definitions()["Squad"];
  EXPECT_EQ(squad["required"].list().size(), type_of<Squad>().fields.size());
  EXPECT_EQ(squad.find("additionalProperties"), nullptr);
}

}  // namespace
}  // namespace holmgang::test

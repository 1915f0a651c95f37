#include <bit>
#include <cmath>
#include <limits>

#include "holmgang/core/random.hpp"
#include "holmgang/core/value.hpp"
#include "support/scratch.hpp"

namespace holmgang {
namespace {

using test::refusal_of;
using testing::HasSubstr;

TEST(Json, ADocumentKeepsItsContentAndOrder) {
  const std::string text = R"({"z":[1,-2.5,true,null,[],{}],"a":{"é":"line\n\"quoted\""},"":0})";
  const Value value = parse_json(text);
  EXPECT_EQ(to_json(value), text);
  EXPECT_EQ(value["a"]["é"].text(), "line\n\"quoted\"");
  EXPECT_EQ(parse_json(to_json(value, JsonStyle::indented)), value);
}

TEST(Json, FloatsAndDoublesReadBackBitForBit) {
  Random random(1);
  for (int i = 0; i < 10'000; ++i) {
    const std::uint64_t bits = random.bits();
    if (const auto wide = std::bit_cast<double>(bits); std::isfinite(wide)) {
      ASSERT_EQ(parse_json(to_json(wide)).number(), wide);
    }
    if (const auto narrow = std::bit_cast<float>(static_cast<std::uint32_t>(bits)); std::isfinite(narrow)) {
      ASSERT_EQ(static_cast<float>(parse_json(to_json(narrow)).number()), narrow);
    }
  }
}

TEST(Json, AwkwardNumbersReadBack) {
  using Float = std::numeric_limits<float>;
  // The shortest decimal of the last one lands on its neighbour when read through a double.
  for (const float number : {Float::max(), Float::lowest(), Float::denorm_min(), 7.038531e-26F}) {
    EXPECT_EQ(static_cast<float>(parse_json(to_json(number)).number()), number);
  }
  EXPECT_TRUE(std::signbit(parse_json(to_json(-0.F)).number()));
  EXPECT_EQ(to_json(parse_json("[9223372036854775807,-9223372036854775808]")),
            "[9223372036854775807,-9223372036854775808]");
  EXPECT_EQ(parse_json("18446744073709551615").number(), 0x1p64);
}

TEST(Json, NumbersAreWrittenShort) {
  EXPECT_EQ(to_json(Value::List{0.1F, 2.0, max_seed}), "[0.1,2,9007199254740991]");
}

TEST(Json, WhatJsonCannotHoldIsReplaced) {
  EXPECT_EQ(to_json(Value::List{std::nan(""), std::numeric_limits<float>::infinity()}), "[null,null]");
  EXPECT_EQ(to_json("a\xff"), "\"a\uFFFD\"");
}

TEST(Json, NestingStopsAt64) {
  const auto nested = [](std::size_t depth) { return std::string(depth, '[') + std::string(depth, ']'); };
  EXPECT_EQ(to_json(parse_json(nested(64))), nested(64));
  EXPECT_THAT(refusal_of([&] { parse_json(nested(65)); }), HasSubstr("64"));
  EXPECT_THAT(refusal_of([&] { parse_json(nested(500'000)); }), HasSubstr("64"));
}

TEST(Json, BrokenTextIsRefused) {
  for (const char* text : {"", "{", "[1,]", "{\"a\" 1}", "1 2", "NaN", "1e999", "'a'", "\"\xff\""}) {
    EXPECT_THAT(refusal_of([&] { parse_json(text); }), HasSubstr("broken JSON")) << text;
  }
}

TEST(Value, NumbersCompareByValueAndOtherKindsDiffer) {
  EXPECT_EQ(Value(2), Value(2.0));
  EXPECT_NE(Value(2), Value(2.5));
  EXPECT_NE(Value(1), Value(true));
  EXPECT_NE(Value(0), Value());
}

TEST(Value, SetReplacesInPlaceOrAppends) {
  Value value = parse_json(R"({"a":1,"b":2})");
  value.set("c", 3);
  value.set("a", "new");
  EXPECT_EQ(to_json(value), R"({"a":"new","b":2,"c":3})");
}

TEST(Value, AskingForAnotherKindIsAnInputError) {
  const Value value = parse_json(R"({"a":1})");
  EXPECT_THROW(value.number(), InputError);
  EXPECT_THROW(value.list(), InputError);
  EXPECT_THROW(value["a"].text(), InputError);
  EXPECT_THROW(value["a"].object(), InputError);
  EXPECT_THAT(refusal_of([&] { value["b"]; }), HasSubstr("'b' is missing"));
  EXPECT_EQ(value.find("b"), nullptr);
}

}  // namespace
}  // namespace holmgang

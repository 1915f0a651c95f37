#include "core/text.hpp"

#include "core/csv.hpp"
#include "support/scratch.hpp"

namespace holmgang::test {
namespace {

std::string csv(const std::vector<Value>& cells) { return csv_line(cells); }

TEST(Printable, KeepsOrdinaryTextInAnyScript) { EXPECT_EQ(printable("Åse <&> 日本 😀"), "Åse <&> 日本 😀"); }

TEST(Printable, ReplacesControlCodes) {
  EXPECT_EQ(printable("\x1b[2J\r\n\t\x7f"), "?[2J????");
  EXPECT_EQ(printable(std::string("a\0z", 3)), "a?z");
  EXPECT_EQ(printable("\u009b2J"), "?2J");
}

TEST(Printable, ReplacesEachStrayByteAndKeepsWhatFollows) {
  EXPECT_EQ(printable("\xe5se"), "?se");
  EXPECT_EQ(printable("cut \xe6\x97"), "cut ??");
  EXPECT_EQ(printable("overlong \xc0\x9b"), "overlong ??");
  EXPECT_EQ(printable("surrogate \xed\xa0\x80"), "surrogate ???");
}

TEST(InQuotes, CutsLongTextAndStaysPrintable) {
  EXPECT_EQ(in_quotes("a\nz"), "'a?z'");
  std::string text = "x";
  for (int i = 0; i < 1000; ++i) text += "å";
  const std::string quoted = in_quotes(text);
  EXPECT_LT(quoted.size(), 100);
  EXPECT_TRUE(quoted.ends_with("...'"));
  EXPECT_EQ(printable(quoted), quoted);
}

TEST(Text, TrimsSplitsAndLowers) {
  EXPECT_EQ(trimmed(" \ta b\r\n"), "a b");
  EXPECT_EQ(trimmed("  "), "");
  EXPECT_THAT(split(",a,,b,", ','), testing::ElementsAre("", "a", "", "b", ""));
  EXPECT_EQ(lower_case("ÅSE_Z@["), "Åse_z@[");
}

TEST(Text, ALackOfMemoryIsPutInWords) {
  EXPECT_STREQ(cause_of(std::bad_alloc()), "out of memory");
  EXPECT_STREQ(cause_of(std::runtime_error("other")), "other");
}

TEST(Text, EveryLineEndBecomesLf) { EXPECT_EQ(decode_text("a\r\nb\rc\nd\r"), "a\nb\nc\nd\n"); }

TEST(UnknownName, SuggestsTheNearestAndListsAFewChoices) {
  const std::vector<std::string> agents{"random", "basic", "heuristic"};
  EXPECT_EQ(unknown_name("agent", "BASCI", agents),
            "unknown agent 'BASCI'; did you mean 'basic'? (choices: random, basic, heuristic)");
  EXPECT_EQ(unknown_name("agent", "\x1b", {}), "unknown agent '?'; there are none");
  EXPECT_LT(unknown_name("agent", std::string(1'000'000, 'x'), agents).size(), 200);
}

TEST(UnknownName, SuggestsNothingFarFetched) {
  const std::vector<std::string> rules{"rays", "idle_chance"};
  EXPECT_EQ(unknown_name("rule", "seed", rules), "unknown rule 'seed' (choices: rays, idle_chance)");
  EXPECT_EQ(unknown_name("rule", "idle", rules),
            "unknown rule 'idle'; did you mean 'idle_chance'? (choices: rays, idle_chance)");
}

TEST(WithPlace, PrefixesInputErrorsOnly) {
  EXPECT_EQ(refusal_of([] { with_place("a.toml:3", [] { throw InputError("bad"); }); }), "a.toml:3: bad");
  EXPECT_THROW(with_place("a.toml:3", [] { throw std::logic_error("bug"); }), std::logic_error);
  EXPECT_EQ(with_place("a.toml:3", [] { return 7; }), 7);
}

TEST(Csv, WritesEachKindOfValue) {
  EXPECT_EQ(csv({Value(), "basic", -3, 0.1F, true, Value()}), ",basic,-3,0.1,true,\n");
  EXPECT_EQ(csv({Value::List{1, "a"}, 2}), "\"[1,\"\"a\"\"]\",2\n");
}

TEST(Csv, TextStaysInOneCellOnOneLine) {
  EXPECT_EQ(csv({"a,b", "a;b", "say \"hi\"", "a\nb\tc"}), "\"a,b\",\"a;b\",\"say \"\"hi\"\"\",a?b?c\n");
}

TEST(Csv, TextIsNeverAFormula) {
  EXPECT_EQ(csv({"=1+1", "+1", "-1", "@SUM(A1)", " =1", "a=1"}), "'=1+1,'+1,'-1,'@SUM(A1),' =1,a=1\n");
  EXPECT_EQ(csv({"=MAX(1,2)"}), "\"'=MAX(1,2)\"\n");
}

}  // namespace
}  // namespace holmgang::test

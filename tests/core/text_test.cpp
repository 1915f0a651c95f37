#include "holmgang/core/text.hpp"

#include "core/csv.hpp"
#include "holmgang/core/unicode.hpp"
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

TEST(Printable, ReplacesWhatWouldRearrangeALine) {
  for (const std::string mark : {"\u202e\u202c", "\u2067\u2069", "\u200f\u061c", "\u2028\u2029"}) {
    EXPECT_EQ(printable("a" + mark), "a??");
    EXPECT_EQ(without_controls("a" + mark + "\x1b"), "a" + mark + "?");
  }
  EXPECT_EQ(printable("👩\u200d🚀"), "👩\u200d🚀");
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

TEST(Text, ShortWindows1252KeepsItsAccents) {
  EXPECT_EQ(decode_text("Zo\xeb,Zo\xe9,Mu\xf1oz"), "Zoë,Zoé,Muñoz");
  EXPECT_EQ(decode_text("M\xfcller,S\xf8ren,\xbd-\xbd,\x93O\x92Neil\x94"), "Müller,Søren,½-½,“O’Neil”");
  EXPECT_EQ(decode_text(std::string(100'000, '\x80')).size(), 300'000);
}

TEST(Text, Utf8AndABomAreBelieved) {
  EXPECT_EQ(decode_text("José"), "José");
  EXPECT_EQ(decode_text("\ufeffJosé"), "José");
  EXPECT_EQ(decode_text("\xff\xfe\xe5\x65"), "日");
  EXPECT_EQ(decode_text("\xfe\xff\x65\xe5"), "日");
  for (const std::string& bytes :
       {std::string("\ufeffJos\xe9"), std::string("\x81"), std::string("a\0b\0", 4)})
    EXPECT_THAT(refusal_of([&] { decode_text(bytes); }), testing::EndsWith("save it as UTF-8"));
}

TEST(Names, MustBeSeenAndHideNothing) {
  const auto refusal = [](const char* name) { return refusal_of([&] { check_visible_name(name); }); };
  for (const char* name : {"Åse", "👩\u200d🚀", "a\u200cb", "\u200fא", "🏴\U000e0067\U000e007f"})
    EXPECT_EQ(refusal(name), "(accepted)") << name;
  for (const char* name : {"a\u00ad", "a\u180e", "a\u200b", "a\u2060", "a\ufeff"})
    EXPECT_THAT(refusal(name), testing::HasSubstr("invisible character")) << name;
  for (const char* name : {" \u00a0", "\u3164", "\u2800", "\u200f\u2028", "\ufe0f"})
    EXPECT_EQ(refusal(name), "the name has no visible character") << name;
}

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

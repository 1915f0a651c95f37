#include "holmgang/core/settings.hpp"

#include "core/squad.hpp"
#include "holmgang/core/toml.hpp"
#include "support/scratch.hpp"

namespace holmgang::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

Squad configured(const std::vector<std::string>& texts) {
  Settings settings;
  for (const std::string& text : texts) settings.push_back(parse_setting(text, "--set"));
  Squad squad;
  configure({ref_to(squad)}, settings, "rule");
  return squad;
}

std::string refusal_of_setting(const std::string& text) {
  return refusal_of([&] { configured({text}); });
}

TEST(Settings, EveryKindCanBeSet) {
  const Squad squad = configured({" LIVES = +9 ", "share=5e-2", "name=A=b", "stance=Crouching", "target=4",
                                  R"(route=[{"x":1,"y":2,"z":3}])"});
  EXPECT_EQ(json_of(squad), json_of(Squad{.lives = 9,
                                          .share = 0.05F,
                                          .name = "A=b",
                                          .stance = Stance::crouching,
                                          .target = 4,
                                          .route = {{1, 2, 3}}}));
}

TEST(Settings, FlagsTakeTheUsualWordsAndTheLastOneWins) {
  for (const std::string word : {"true", "ON", "yes", "1"}) EXPECT_TRUE(configured({"ready=" + word}).ready);
  for (const std::string word : {"False", "off", "no", "0"})
    EXPECT_FALSE(configured({"ready=true", "ready=" + word}).ready);
}

TEST(Settings, AKeyIsFoundInAnyRecordAndMayUseHyphens) {
  struct Clock {
    int time_limit = 0;
    void fields(Fields& f) { f("time_limit", time_limit); }
  };
  Squad squad;
  Clock clock;
  configure({ref_to(squad), ref_to(clock)}, {{"Time-Limit", "60", ""}, {"lives", "2", ""}}, "rule");
  EXPECT_EQ(clock.time_limit, 60);
  EXPECT_EQ(squad.lives, 2);
}

TEST(Settings, MessagesNameTheOriginTheKeyAndTheCause) {
  EXPECT_EQ(refusal_of_setting("lives"), "--set: expected KEY=VALUE, not 'lives'");
  EXPECT_EQ(refusal_of_setting("livs=3"), "--set: unknown rule 'livs'; did you mean 'lives'?");
  EXPECT_EQ(refusal_of_setting("lives=100"), "--set: lives must be from 1 to 99, not 100");
  EXPECT_EQ(refusal_of_setting("lives=2.5"), "--set: lives: expected a whole number");
  EXPECT_EQ(refusal_of_setting("ready=maybe"), "--set: ready: expected true or false, not 'maybe'");
  EXPECT_THAT(refusal_of_setting("stance=stand"), HasSubstr("did you mean 'standing'"));
}

TEST(Settings, OnlyFiniteDecimalsAreNumbers) {
  for (const std::string text : {"", "nan", "inf", "1e999", "3x", "0x10", "1,5", "+-1"})
    EXPECT_THAT(refusal_of_setting("clock=" + text), HasSubstr("clock: expected a number")) << text;
}

std::string utf16(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(big_endian ? unit >> 8U : unit);
    bytes += static_cast<char>(big_endian ? unit : unit >> 8U);
  }
  return bytes;
}

std::string dotted_key(int parts) {
  std::string key = "a";
  for (int i = 1; i < parts; ++i) key += ".a";
  return key;
}

class Toml : public testing::Test {
 protected:
  Settings settings_in(const std::string& bytes) const {
    scratch_.write("rules.toml", bytes);
    return read_toml_settings(scratch_ / "rules.toml");
  }
  std::vector<std::string> pairs_in(const std::string& bytes) const {
    std::vector<std::string> pairs;
    for (const Setting& setting : settings_in(bytes)) pairs.push_back(setting.key + "=" + setting.value);
    return pairs;
  }
  std::string refusal(const std::string& bytes) const {
    return refusal_of([&] { settings_in(bytes); });
  }
  std::string line(int number) const {
    return (scratch_ / "rules.toml").string() + ":" + std::to_string(number) + ": ";
  }

 private:
  Scratch scratch_;
};

TEST_F(Toml, SettingsComeInFileOrderWithTheirTables) {
  EXPECT_THAT(pairs_in("zeal = true\nshare = 0.1\n# note\n[map]\nsize = 1_000\nname = 'Isle'\n"),
              ElementsAre("zeal=true", "share=0.1", "map.size=1000", "map.name=Isle"));
  EXPECT_THAT(pairs_in(""), ElementsAre());
}

TEST_F(Toml, ReadsTheSameHoweverItWasSaved) {
  const std::u16string_view marked = u"\uFEFFname = 'Å😀'\r\n[map]\r\nsize = 9\r\n";
  for (const std::string& bytes : std::vector<std::string>{
           "\xef\xbb\xbfname = 'Å😀'\n[map]\nsize = 9", "name = 'Å😀'\r\n[map]\r\nsize = 9\r\n",
           "\n\nNAME = 'Å😀'  \n \t\n[Map] \nSize = 9\t\n\n", utf16(marked, false), utf16(marked, true)}) {
    EXPECT_THAT(pairs_in(bytes), ElementsAre("name=Å😀", "map.size=9"));
  }
}

TEST_F(Toml, ErrorsNameTheFileAndLine) {
  EXPECT_THAT(refusal("a = 1\r\n\r\nb = = 2\r\n"), StartsWith(line(3)));
  EXPECT_THAT(refusal("a = 1\nb = [1, 2020-01-01]\n"), AllOf(StartsWith(line(2)), HasSubstr("'b'")));
  Squad squad;
  EXPECT_THAT(refusal_of([&] { configure({ref_to(squad)}, settings_in("lives = 2\n\nlevl = 1"), "rule"); }),
              AllOf(StartsWith(line(3)), HasSubstr("did you mean 'level'")));
}

TEST_F(Toml, AKeyInTwoLetterCasesIsAmbiguous) {
  EXPECT_THAT(refusal("lives = 1\nLives = 2\n"), AllOf(StartsWith(line(2)), HasSubstr("twice")));
}

TEST_F(Toml, WhatIsNotTextIsRefused) {
  for (const std::string& bytes : {std::string("abc\0def", 7), utf16(u"a = 1", false),
                                   utf16(u"\uFEFFa = 1", false) + "x", std::string("\xfe\xff\xd8\x01")}) {
    EXPECT_THAT(refusal(bytes), HasSubstr("rules.toml"));
  }
}

TEST_F(Toml, AFileMayHoldOneMebibyte) {
  const std::string full = "a = 1\n#" + std::string((1U << 20U) - 7, 'x');
  EXPECT_THAT(pairs_in(full), ElementsAre("a=1"));
  EXPECT_THAT(refusal(full + "x"), AllOf(HasSubstr("rules.toml"), HasSubstr("1 MiB")));
}

TEST_F(Toml, DeepNestingIsRefused) {
  EXPECT_EQ(settings_in(dotted_key(64) + " = 1").size(), 1);
  EXPECT_THAT(refusal("\n" + dotted_key(100'000) + " = 1"), AllOf(StartsWith(line(2)), HasSubstr("64")));
  EXPECT_THAT(refusal("[" + dotted_key(100'000) + "]"), HasSubstr("64"));
  EXPECT_THAT(refusal("a = " + std::string(100'000, '[')), HasSubstr("64"));
}

TEST_F(Toml, NestingCountsATableAndItsKeyTogether) {
  EXPECT_THAT(refusal("[" + dotted_key(40) + "]\n" + dotted_key(40) + " = 1"), HasSubstr("64"));
}

TEST_F(Toml, DotsInCommentsAndTextAreNotNesting) {
  const std::string dots(70, '.');
  EXPECT_EQ(refusal("# " + dots + "\nlives = 3"), "(accepted)");
  EXPECT_EQ(refusal("lives = 3  # " + dots), "(accepted)");
  EXPECT_EQ(refusal("name = '" + dots + "'"), "(accepted)");
}

}  // namespace
}  // namespace holmgang::test

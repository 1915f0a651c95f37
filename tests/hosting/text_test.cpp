#include "hosting/process/capped_log.hpp"
#include "hosting/programs/command_line.hpp"
#include "support/scratch.hpp"

namespace holmgang {
namespace {

using testing::ElementsAre;

TEST(CommandLine, SplitsAsTheShellDoes) {
  const CommandLine line(R"(  ./bot 'a b' "c'd"e '' --level=3)");
  EXPECT_THAT(line.words, ElementsAre("./bot", "a b", "c'de", "", "--level=3"));
  EXPECT_TRUE(line.plain);
  EXPECT_THAT(CommandLine("make&&./bot 2>log # it's done").words, ElementsAre("make", "./bot", "2", "log"));
}

TEST(CommandLine, LeavesToTheShellWhatItWouldChange) {
  for (const char* line :
       {"a|b", "a >x", "a $HOME", "a \"$HOME\"", "a *.py", "~/a", "A=1 a", "a\\ b", "a\nb"})
    EXPECT_FALSE(CommandLine(line).plain) << line;
  EXPECT_TRUE(CommandLine("a '$HOME | *'").plain);
}

TEST(CommandLine, QuotedWordsComeBackWhole) {
  for (const std::string word : {"plain", "", "it's", "a b", "$x;`y`", "#"})
    EXPECT_THAT(CommandLine("a " + shell_quoted(word)).words, ElementsAre("a", word));
}

TEST(CappedLog, KeepsAShortTextWhole) {
  CappedLog log;
  const std::string text = std::string(700'000, 'a') + std::string(300'000, 'b');
  log.append(text.substr(0, 10));
  log.append(text.substr(10));
  EXPECT_TRUE(log.text() == text);
}

TEST(CappedLog, KeepsBothEndsOfALongText) {
  CappedLog log;
  log.append("first");
  for (int i = 0; i < 50; ++i) log.append(std::string(65'536, '.'));
  log.append("last");
  const std::string text = log.text();
  EXPECT_TRUE(text.starts_with("first."));
  EXPECT_TRUE(text.ends_with(".last"));
  EXPECT_NE(text.find("\n[2228233 bytes left out]\n"), std::string::npos);
}

TEST(CappedLog, ItsEndingIsAFewCleanLines) {
  CappedLog log;
  for (int i = 0; i < 100; ++i) log.append(std::to_string(i) + "\t\x1b\r\n");
  EXPECT_THAT(log.ending(), testing::AllOf(testing::StartsWith("70 ?\n71"), testing::EndsWith("\n99 ?")));
}

}  // namespace
}  // namespace holmgang

#include "core/squad.hpp"
#include "holmgang/core/toml.hpp"
#include "support/scratch.hpp"

namespace holmgang::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

Squad squad_in_toml(const std::string& text) {
  Squad squad;
  configure({ref_to(squad)}, parse_toml_settings(text, "s.toml"), "rule");
  return squad;
}

std::string refusal_of_toml(const std::string& text) {
  return refusal_of([&] { squad_in_toml(text); });
}

TEST(TomlList, BecomesJson) {
  EXPECT_EQ(to_json(squad_in_toml("notes = [1, 0.1, true, 'Å \"b\"', [], [[2]], {Key = 'Text'}]").notes),
            R"([1,0.1,true,"Å \"b\"",[],[[2]],{"key":"Text"}])");
}

TEST(TomlList, TablesMayBeInlineOrUnderHeadings) {
  for (const char* text : {"route = [\n  {x = 1, y = 2, z = 3},  # first\n  {X = 4.5, Y = 5, Z = 6},\n]",
                           "[[Route]]\nx = 1\ny = 2\nz = 3\n[[Route]]\nz = 6\ny = 5\nx = 4.5\n"}) {
    EXPECT_EQ(json_of(squad_in_toml(text)), json_of(Squad{.route = {{1, 2, 3}, {4.5F, 5, 6}}})) << text;
  }
}

TEST(TomlList, ReplacesTheListBeforeIt) {
  Squad squad = busy_squad();
  configure({ref_to(squad)}, parse_toml_settings("route = []", "s.toml"), "rule");
  EXPECT_TRUE(squad.route.empty());
}

TEST(TomlList, RefusalsNameTheLineAndTheSetting) {
  for (const char* list :
       {"[1]", "[{x = 'far'}]", "[{x = 500}]", "[{w = 1}]", "[{}, {}, {}, {}]", "[12:30:00]"}) {
    EXPECT_THAT(refusal_of_toml(std::string("lives = 2\nroute = ") + list),
                AllOf(StartsWith("s.toml:2: "), HasSubstr("route")))
        << list;
  }
  EXPECT_THAT(refusal_of_toml("lives = [2]"), HasSubstr("lives: expected a number"));
  EXPECT_THAT(refusal_of_toml("notes = " + std::string(65, '[') + std::string(65, ']')), HasSubstr("64"));
}

TEST(TomlList, AKeyInTwoLetterCasesIsAmbiguous) {
  EXPECT_THAT(refusal_of_toml("notes = [{key = 1, Key = 2}]"), HasSubstr("'key' is given twice"));
  EXPECT_THAT(refusal_of_toml("notes = [{KEY = 1, Key = 2}]"), HasSubstr("'key' is given twice"));
}

TEST(TomlList, NumbersMustBeFinite) {
  EXPECT_EQ(refusal_of_toml("notes = [nan]"), "s.toml:1: 'notes': expected a number, not 'nan'");
  EXPECT_EQ(refusal_of_toml("notes = [{a = -inf}]"), "s.toml:1: 'notes': expected a number, not '-inf'");
}

}  // namespace
}  // namespace holmgang::test

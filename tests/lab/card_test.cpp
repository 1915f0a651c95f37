#include <gmock/gmock.h>

#include "holmgang/built_ins.hpp"
#include "holmgang/core/random.hpp"
#include "lab/card/findings.hpp"
#include "lab/stats/paired_difference.hpp"

namespace holmgang::lab {
namespace {

/// Steal Tower's package holds this card alone, or none.
CardPlan plan_with_card(const char* text) {
  const Registry registry = built_ins();
  const EmbeddedFile file{text == nullptr ? "data/other" : "data/card.toml", text == nullptr ? "" : text};
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): only the reference is const.
  const_cast<GameEntry&>(registry.game("steal-tower")).files = {&file, 1};
  return card_plan_of(registry, {"steal-tower"});
}

TEST(CardPlan, AGameWithoutAFileGetsItsAgentsAndFourKindsOfMap) {
  const CardPlan plan = plan_with_card(nullptr);
  EXPECT_THAT(plan.ladder, testing::IsSupersetOf({"markov", "greedy", "hard"}));
  ASSERT_EQ(plan.maps.size(), 4U);
  EXPECT_EQ(plan.maps[1].settings.at(0).value, "120");
}

TEST(CardPlan, TheFirstBotsThatApplyCount) {
  EXPECT_THAT(plan_with_card("bots = [{ladder = ['easy'], when.level = 2}, {ladder = ['hard'], when.level = "
                             "[3, 1]}, {ladder = ['greedy']}]")
                  .ladder,
              testing::ElementsAre("hard"));
}

TEST(CardPlan, AFaultIsNamedEvenWhereItDoesNotApply) {
  for (const auto& [text, cause] : std::vector<std::pair<const char*, const char*>>{
           {"bot = []", "did you mean 'bots'"},
           {"bots = [{ladder = ['gredy'], role = 'x'}]", "did you mean 'greedy'"},
           {"bots = [{ladder = ['greedy:no=1']}]", "'no'"},
           {"bots = [{tricks = ['greedy']}]", "'ladder' needs an agent"},
           {"bots = [{ladder = ['easy'], when.levl = 1}]", "did you mean 'level'"},
           {"ablations = [{name = 'x', set.mute = true}]", "seat option 'mute'"},
           {"maps = [{name = 'x', times.sise = 2}]", "'sise' must be a numeric parameter"},
           {"maps = [{name = 'x', set.size = 1}]", "[[maps]] 1"}}) {
    EXPECT_THAT([card = text] { plan_with_card(card); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr(cause)));
  }
}

CardRow row_of_coins(CardSection section, const char* name, float chance, Random& random) {
  CardRow row{.section = section, .name = name, .matches = std::vector<CardMatch>(100)};
  for (CardMatch& match : row.matches) match.points = random.chance(chance) ? 1 : 0;
  return row;
}

TEST(CardFindings, FewerThanOneCardInTwentyClaimsWhatIsNotSo) {
  Random random(1);
  int misleading = 0;
  for (int trial = 0; trial < 400; ++trial) {
    Card card{.baselines = {{CardSection::maps, 0}}};
    for (int row = 0; row < 20; ++row)
      card.rows.push_back(
          row_of_coins(row < 8 ? CardSection::opponents : CardSection::maps, "x", 0.5F, random));
    compare_rows(card);
    misleading += findings_of(card).front().kind == FindingKind::neutral ? 0 : 1;
  }
  EXPECT_LT(misleading, 20);
}

TEST(CardFindings, SayWhatIsUsedAndWhatCannotBeShown) {
  Random random(1);
  Card card{.rows = {row_of_coins(CardSection::opponents, "rung", 0.6F, random),
                     row_of_coins(CardSection::ablations, "hearing", 0.1F, random)},
            .baselines = {{CardSection::ablations, 0}}};
  card.rows.push_back({.section = CardSection::ablations, .name = "talk", .matches = card.rows[0].matches});
  compare_rows(card);
  std::string text;
  for (const Finding& finding : findings_of(card)) text += finding.text;
  EXPECT_THAT(text, testing::HasSubstr("It uses hearing"));
  EXPECT_THAT(text, testing::HasSubstr("Talk makes no difference that 100 matches can show"));
}

TEST(PairedDifference, EqualDifferencesLeaveDoubt) {
  const ai::Estimate none = paired_difference(std::vector(50, 0.0), 20);
  EXPECT_LT(none.low, -0.05);
  EXPECT_GT(none.high, 0.05);
  EXPECT_EQ(paired_difference(std::vector(5, 1.0), 20).low, -1);
}

}  // namespace
}  // namespace holmgang::lab

#include <gtest/gtest.h>

#include <cmath>

#include "holmgang/core/random.hpp"
#include "lab/report/chain_pictures.hpp"
#include "lab/report/moments.hpp"
#include "lab/report/path_redactor.hpp"
#include "lab/report/report_page.hpp"

namespace holmgang::lab {
namespace {

TEST(ReportPage, NoTextEndsTheElementThatHoldsTheData) {
  const Value data = Value::Object{{"name", "</script><!-- @REPORT@ \\<"}};
  const std::string page = report_page("any", data);
  const std::size_t start = page.find("{\"kind\"");
  EXPECT_EQ(parse_json(page.substr(start, page.find('<', start) - start))["data"], data);
}

TEST(JsonStream, WritesWhatToJsonDoes) {
  const Value item = Value::Object{{"text", "a\nb"}, {"list", Value::List{1, 2}}};
  const Value whole = Value::Object{{"none", Value::List{}}, {"\"", Value::List{item, item}}, {"last", 1}};
  for (const JsonStyle style : {JsonStyle::compact, JsonStyle::indented}) {
    std::string written;
    JsonStream json([&](std::string_view text) { written += text; }, style);
    json.begin_object();
    json.key("none").begin_list();
    json.end();
    json.key("\"").begin_list();
    json.value(item);
    json.begin_object();
    json.members(item);
    json.end();
    json.end();
    json.key("last").value(1);
    json.end();
    EXPECT_EQ(written, to_json(whole, style));
  }
}

TEST(PathRedactor, LeavesNoFolderOfAnAbsolutePath) {
  const PathRedactor redactor("/home/ann/course/.");
  EXPECT_EQ(redactor.argument("/home/ann/course/class/bo/bot.py"), "class/bo/bot.py");
  EXPECT_EQ(redactor.argument("x=/home/ann/my bots/bo/"), "x=.../bo/");
  EXPECT_EQ(redactor.argument("learner:table=/home/ann/t.htable,b=/srv/a b/c"),
            "learner:table=.../t.htable,b=.../c");
  EXPECT_EQ(redactor.argument(R"(cmd:/opt/py/python bo/a.py "/home/a b/c" /d\ e/f)"),
            R"(cmd:.../python bo/a.py ".../c" .../f)");
  EXPECT_EQ(redactor.shell_line("...me/ann/secret/bot.py -v"), ".../bot.py -v");
  EXPECT_EQ(redactor.command("holmgang class/bo.py --set a=1/2"), "holmgang class/bo.py --set a=1/2");
  EXPECT_EQ(redactor.command("holmgang --map '/home/a b/m.hmap'"), "holmgang --map .../m.hmap");
}

TEST(ReportMoments, KeepTheirPrecisionFarFromZero) {
  Moments moments;
  moments.add(1e12 + 1);
  EXPECT_EQ(moments.deviation(), std::nullopt);
  moments.add(1e12 + 3);
  moments.add(1e12 + 5);
  EXPECT_EQ(moments.mean(), 1e12 + 3);
  EXPECT_EQ(moments.deviation(), 2);
}

TEST(ReportRatio, HasNoValueWithoutAWholeAndNoIntervalFromFewObservations) {
  RatioOfSums ratio;
  for (int i = 0; i < 20; ++i) ratio.add(0, 0);
  EXPECT_EQ(ratio.value(), std::nullopt);
  ratio.add(1, 4);
  EXPECT_DOUBLE_EQ(ratio.value().value_or(0), 0.25);
  EXPECT_FALSE(ratio.estimate());
}

TEST(ReportRatio, CoversTheTruthWhenEachObservationHasItsOwnRate) {
  constexpr int trials = 5000;
  Random random(1);
  int covered = 0;
  for (int trial = 0; trial < trials; ++trial) {
    RatioOfSums ratio;
    for (int pair = 0; pair < 100; ++pair) {
      const double shots = random.below(40);
      ratio.add(shots * random.below(7) / 10, shots);
    }
    const ai::Estimate estimate = ratio.estimate().value_or(ai::Estimate());
    covered += estimate.low <= 0.3 && 0.3 <= estimate.high ? 1 : 0;
  }
  EXPECT_NEAR(covered, 0.95 * trials, 0.015 * trials);
}

Value pictures_from_first(const ai::MarkovChain& chain) {
  return chain_pictures(chain, 0, 10, ai::analyse(chain, chain.starting_in(0)));
}

TEST(ChainPictures, FollowASlowChainUntilItIsAbsorbed) {
  constexpr double leaving = 1e-9;
  const Value pictures = pictures_from_first({{"wait", "done"}, {{1 - leaving, leaving}, {0, 1}}});
  const Value::List& times = pictures["times"].list();
  const Value::List& absorbed = pictures["absorption"].list().at(0)["values"].list();
  EXPECT_LE(times.size(), 121U);
  EXPECT_EQ(pictures["settled"], Value(true));
  for (std::size_t i = 0; i < times.size(); ++i)
    EXPECT_NEAR(absorbed.at(i).number(), 1 - std::exp(-leaving * times[i].number()), 1e-6);
  EXPECT_GT(absorbed.back().number(), 0.99);
}

TEST(ChainPictures, StaySmallForALargeChainAndLoseNoProbability) {
  constexpr int size = 130;
  std::vector<std::string> names;
  std::vector<ai::Distribution> rows(size, ai::Distribution(size));
  for (int state = 0; state < size; ++state) {
    names.push_back(std::to_string(state));
    rows[state][std::min(state + 1, size - 1)] = 1;
  }
  const Value pictures = pictures_from_first({names, rows});
  EXPECT_EQ(pictures["graph"]["states"].list().size(), 12U);
  EXPECT_EQ(pictures["graph"]["edges"].list().size(), 11U);
  EXPECT_EQ(pictures["distribution"].list().size(), 8U);
  for (std::size_t i = 0; i < pictures["times"].list().size(); ++i) {
    double sum = 0;
    for (const Value& curve : pictures["distribution"].list()) sum += curve["values"].list().at(i).number();
    EXPECT_NEAR(sum, 1, 1e-12);
  }
  EXPECT_EQ(pictures["matrix"]["rows"].list().size(), 44U);
  for (const Value& row : pictures["matrix"]["rows"].list()) {
    double sum = 0;
    for (const Value& cell : row.list()) sum += cell.number();
    EXPECT_NEAR(sum, 1, 1e-12);
  }
}

}  // namespace
}  // namespace holmgang::lab

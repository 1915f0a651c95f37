#include <set>

#include "conformance.hpp"

namespace holmgang::test {
namespace {

TEST_P(Conformance, ItsReportPlanNamesNumericStats) {
  std::set<std::string> numeric;
  for (const Field& stat : game().stats->fields) {
    if (stat.type->kind == Kind::integer || stat.type->kind == Kind::real) numeric.insert(stat.name);
  }
  for (const StatChart& chart : game().report.charts) {
    EXPECT_FALSE(chart.title.empty());
    EXPECT_FALSE(chart.stats.empty()) << chart.title;
    for (const std::string& stat : chart.stats) EXPECT_TRUE(numeric.contains(stat)) << stat;
    EXPECT_TRUE(chart.per.empty() || numeric.contains(chart.per)) << chart.per;
  }
}

TEST_P(Conformance, ItsSpotsLieOnTheMapAndInAPlannedHeatMap) {
  Match match = bot_matches().front();
  std::vector<Spot> spots;
  play(match, [&] { match.add_spots(spots); });
  const int heat_maps = static_cast<int>(game().report.heat_maps.size());
  EXPECT_EQ(spots.empty(), heat_maps == 0);
  const Vec2 size = match.map()->terrain().size();
  for (const Spot& spot : spots) {
    ASSERT_TRUE(spot.heat_map >= 0 && spot.heat_map < heat_maps) << spot.heat_map;
    ASSERT_TRUE(spot.seat >= 0 && spot.seat < match.layout().seats()) << spot.seat;
    ASSERT_TRUE(spot.position.x >= 0 && spot.position.x <= size.x) << spot.position.x;
    ASSERT_TRUE(spot.position.y >= 0 && spot.position.y <= size.y) << spot.position.y;
  }
}

}  // namespace
}  // namespace holmgang::test

#include "lab/stats/sprt.hpp"

#include <gmock/gmock.h>

#include <numbers>

#include <cmath>

#include "core/csv_reader.hpp"
#include "support/public_data.hpp"
#include "support/simulated_agents.hpp"

namespace holmgang::lab {
namespace {

TEST(Sprt, MatchesTheFiguresOfFastchess) {
  const auto data = test::public_data("statistics");
  if (!data) GTEST_SKIP() << test::no_public_data;
  CsvReader reader = CsvReader::open(*data / "sprt_llr.csv");
  const std::vector<std::string> header = reader.next().value_or(CsvRow()).cells;
  int rows = 0;
  while (const std::optional<CsvRow> next = reader.next()) {
    const CsvRow& row = *next;
    const auto cell = [&](const char* name) {
      return row.cells.at(std::ranges::find(header, name) - header.begin());
    };
    const auto number = [&](const char* name) { return std::stod(cell(name)); };
    const auto count = [&](const char* name) -> std::int64_t { return std::stol(cell(name)); };
    const Sprt test{number("elo0"), number("elo1"), number("alpha"), number("beta"),
                    cell("model") == "logistic" ? EloModel::logistic : EloModel::normalized};
    const std::vector<std::int64_t> counts =
        cell("kind") == "trinomial"
            ? std::vector{count("losses"), count("draws"), count("wins")}
            : std::vector{count("LL"), count("LD"), count("WL") + count("DD"), count("WD"), count("WW")};
    // The file has two decimals. Its rows with only wins are 0.01 and 0.02 above the closed form below.
    const double expected = number("llr");
    EXPECT_NEAR(test.log_likelihood_ratio(counts), expected, std::max(0.005, 2.5e-4 * expected)) << row.line;
    ++rows;
  }
  EXPECT_EQ(rows, 10);
}

TEST(Sprt, HasTheClosedFormsOfUniformResults) {
  const Sprt logistic{0, 30}, normalized{.elo1 = 5, .model = EloModel::normalized};
  const double share = 1 / (1 + std::pow(10, -30.0 / 400));
  EXPECT_NEAR(logistic.log_likelihood_ratio(PairCounts{0, 0, 0, 0, 7}), 7 * std::log(2 * share), 1e-9);
  EXPECT_NEAR(logistic.log_likelihood_ratio(PairCounts{0, 0, 7, 0, 0}), 7 * std::log(2 - 2 * share), 1e-9);
  const double t = std::numbers::sqrt2 * 5 * std::numbers::ln10 / 800;
  EXPECT_NEAR(normalized.log_likelihood_ratio(PairCounts{0, 0, 0, 0, 5550}),
              5550 * std::log(1 + t / std::sqrt(1 + t * t)), 1e-6);
  EXPECT_NEAR(normalized.log_likelihood_ratio(PairCounts{0, 0, 900, 0, 0}), -900 * std::log(1 + t * t), 1e-6);
  EXPECT_EQ(logistic.log_likelihood_ratio(PairCounts{}), 0);
}

TEST(Sprt, IsFiniteAndEvenHandedOnEveryTinySample) {
  for (const Sprt test :
       {Sprt{0, Sprt::most_logistic_elo}, Sprt{-10, 20},
        Sprt{.elo0 = -5, .elo1 = Sprt::most_normalized_elo, .model = EloModel::normalized}}) {
    const Sprt mirrored{.elo0 = -test.elo1, .elo1 = -test.elo0, .model = test.model};
    for (int digits = 1; digits < 243; ++digits) {
      PairCounts pairs{digits % 3, digits / 3 % 3, digits / 9 % 3, digits / 27 % 3, digits / 81};
      const double llr = test.log_likelihood_ratio(pairs);
      std::ranges::reverse(pairs);
      ASSERT_NEAR(mirrored.log_likelihood_ratio(pairs), -llr, 1e-6) << digits;
    }
  }
}

TEST(Sprt, KeepsItsErrorRates) {
  // The slack allows for 500 tests. Overshooting a bound makes the rates a little lower than those asked for.
  const Sprt test{.elo1 = 120, .alpha = 0.05, .beta = 0.1};
  for (const test::SimulatedGame& game : test::simulated_games) {
    EXPECT_LT(simulate_tests(game, test, test.elo0, 500).better, test.alpha + 0.025) << game.name;
    EXPECT_NEAR(1 - simulate_tests(game, test, test.elo1, 500).better, test.beta - 0.01, 0.04) << game.name;
  }
}

}  // namespace
}  // namespace holmgang::lab

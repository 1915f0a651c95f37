#include "cli/rating_table.hpp"

#include <fmt/core.h>

#include <cmath>

#include "cli/chain_options.hpp"
#include "cli/output.hpp"
#include "holmgang/core/text.hpp"

namespace holmgang::cli {
namespace {

std::vector<Row> rating_rows(const lab::Ratings& ratings, int group) {
  std::vector<Row> rows{{"rank", "agent", "elo", "95% low", "high", "matches", "points", "lead over next"}};
  for (const lab::Rating& rating : ratings.agents) {
    if (rating.group != group) continue;
    const std::optional<ai::Estimate>& lead = rating.lead;
    rows.push_back(
        {rating.rank, rating.name, std::lround(rating.elo), std::lround(rating.low), std::lround(rating.high),
         rating.matches, fmt::format("{:5.1f}%", 100 * rating.points / static_cast<double>(rating.matches)),
         lead ? fmt::format("{:4} ± {}", std::lround(lead->value), std::lround(lead->high - lead->value))
              : "",
         flag_name(rating.flag)});
  }
  return rows;
}

void print_cycles(const lab::Ratings& ratings) {
  if (ratings.cycles.empty()) return;
  fmt::print("\n{}, with each winner's share of the points:\n",
             ratings.has_more_cycles ? "The clearest cycles" : "Cycles");
  for (const lab::Cycle& cycle : ratings.cycles) {
    std::string line;
    for (const lab::CycleWin& win : cycle) {
      line += fmt::format("{}{} beats {} ({:.0f}%)", line.empty() ? "" : ", ",
                          ratings.agents[win.winner].name, ratings.agents[win.loser].name, 100 * win.share);
    }
    fmt::print("  {}\n", printable_line(line));
  }
}

}  // namespace

Value ratings_json(const lab::Ratings& ratings) {
  Value::List list;
  for (const lab::Rating& rating : ratings.agents) {
    list.emplace_back(Value::Object{
        {"name", rating.name},
        {"elo", rating.elo},
        {"low", rating.low},
        {"high", rating.high},
        {"matches", rating.matches},
        {"points", rating.points},
        {"group", rating.group},
        {"rank", rating.rank},
        {"flag", rating.flag == lab::RatingFlag::none ? Value() : Value(flag_name(rating.flag))},
        {"lead", rating.lead ? estimate_json(*rating.lead) : Value()}});
  }
  return list;
}

void print_ratings(const lab::Ratings& ratings) {
  for (int group = 0; group < ratings.groups; ++group) {
    if (ratings.groups > 1) fmt::print("{}Group {}\n", group > 0 ? "\n" : "", group + 1);
    print_table(rating_rows(ratings, group));
  }
  print_cycles(ratings);
}

void warn_of_caveats(const lab::Ratings& ratings) {
  std::fflush(stdout);
  for (const std::string& caveat : caveats_of(ratings)) print_warning(caveat);
}

}  // namespace holmgang::cli

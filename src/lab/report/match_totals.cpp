#include "lab/report/match_totals.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "holmgang/core/error.hpp"
#include "holmgang/core/text.hpp"

namespace holmgang::lab {
namespace {

/// A StatChart with indices for names.
struct ChartColumns {
  std::vector<std::size_t> parts;
  std::optional<std::size_t> whole;
};

std::vector<ChartColumns> chart_columns_of(const ResultsReader& results) {
  const std::vector<StatInfo>& stats = results.tournament().stats;
  std::vector<ChartColumns> charts;
  for (const StatChart& chart : results.tournament().report.charts) {
    const auto index_of = [&](const std::string& name) -> std::size_t {
      const auto found = std::ranges::find(stats, name, &StatInfo::name);
      if (found != stats.end()) return found - stats.begin();
      throw InputError(fmt::format("{}: the chart {} needs {}, which is not one of the game's numeric stats",
                                   results.path().string(), in_quotes(chart.title), in_quotes(name)));
    };
    ChartColumns& columns = charts.emplace_back();
    for (const std::string& name : chart.stats) columns.parts.push_back(index_of(name));
    if (!chart.per.empty()) columns.whole = index_of(chart.per);
  }
  return charts;
}

/// Sums each agent's stats over a pair of matches, and hands them to the agent's charts as one observation.
class PairObserver {
 public:
  PairObserver(std::vector<ChartColumns> charts, MatchTotals& totals)
      : charts_(std::move(charts)), totals_(totals) {}

  /// The two matches of a pair must come one after the other.
  void add(MatchId pair, const TeamRecord& team) {
    if (pair != pair_) finish_pair();
    pair_ = pair;
    std::vector<Sums>& sums = sums_[team.agent];
    sums.resize(charts_.size());
    for (std::size_t chart = 0; chart < charts_.size(); ++chart) {
      const auto& [parts, whole] = charts_[chart];
      for (const std::size_t part : parts) sums[chart].part += team.stats[part];
      sums[chart].whole += whole ? team.stats[*whole] : 1;
    }
  }

  void finish_pair() {
    for (const auto& [agent, sums] : sums_) {
      std::vector<RatioOfSums>& ratios = totals_.agents[agent].charts;
      ratios.resize(sums.size());
      for (std::size_t chart = 0; chart < sums.size(); ++chart)
        ratios[chart].add(sums[chart].part, sums[chart].whole);
    }
    sums_.clear();
  }

 private:
  struct Sums {
    double part = 0, whole = 0;
  };

  std::vector<ChartColumns> charts_;
  MatchTotals& totals_;
  MatchId pair_ = 0;
  std::map<AgentId, std::vector<Sums>> sums_;
};

void add_team_to(AgentTotals& agent, const TeamRecord& team) {
  agent.stats.resize(team.stats.size());
  for (std::size_t stat = 0; stat < team.stats.size(); ++stat) agent.stats[stat].add(team.stats[stat]);
  TurnTimes& times = agent.turn_times;
  times.turns += team.turn_times.turns;
  times.total_seconds += team.turn_times.total_seconds;
  times.longest_seconds = std::max(times.longest_seconds, team.turn_times.longest_seconds);
}

}  // namespace

void SideTotals::add(const MatchRecord& match, int team) {
  const double points = team == 0 ? match.result : match.result_b;
  if (points == 1) ++wins;
  if (points == 0.5) ++draws;
  if (points == 0) ++losses;
  if (match.is_double_forfeit()) ++double_forfeits;
  score.add(match.teams.at(team).score);
}

PairTotals PairTotals::reversed() const {
  const std::uint32_t both_lost = side.double_forfeits;
  return {{side.losses - both_lost, side.draws, side.wins + both_lost, both_lost, other_score}, side.score};
}

MatchTotals totals_of(const ResultsReader& results, std::optional<int> role) {
  MatchTotals totals;
  PairObserver pairs(chart_columns_of(results), totals);
  results.for_each_match([&](const MatchRecord& match) {
    totals.first_team.add(match, 0);
    totals.game_seconds.add(match.game_seconds);
    ++totals.endings[match.end];
    const int first = role.value_or(match.teams[0].agent < match.teams[1].agent ? 0 : 1);
    const TeamRecord& other = match.teams.at(1 - first);
    PairTotals& pair = totals.pairs.at(match.teams.at(first).agent, other.agent);
    pair.side.add(match, first);
    pair.other_score.add(other.score);
    for (const int team : {0, 1}) {
      if (role && team != *role) continue;
      const TeamRecord& record = match.teams.at(team);
      AgentTotals& agent = totals.agents[record.agent];
      agent.side.add(match, team);
      add_team_to(agent, record);
      pairs.add(match.pair, record);
    }
  });
  pairs.finish_pair();
  return totals;
}

}  // namespace holmgang::lab

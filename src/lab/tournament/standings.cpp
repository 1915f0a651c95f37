#include "lab/tournament/standings.hpp"

#include <algorithm>

#include "lab/stats/result_files.hpp"

namespace holmgang::lab {

ai::Estimate PairRecord::win_rate() const {
  const std::int64_t matches = wins + draws + losses;
  if (wins == 0 || wins == matches) return ai::estimate_share(wins, matches, 2);
  const auto won = static_cast<double>(wins);
  const double share = won / static_cast<double>(matches);
  const double spread_of_pairs = won + 2 * static_cast<double>(double_wins) - 2 * won * share;
  return ai::estimate_share(wins, matches, std::clamp(spread_of_pairs / (won * (1 - share)), 1.0, 2.0));
}

Standings standings_of(const ResultsReader& results, const std::vector<AgentRecord>& field) {
  std::map<AgentId, std::size_t> positions;
  for (const AgentRecord& agent : field) positions.emplace(agent.id, positions.size());
  const auto is_in_field = [&](AgentId id) { return positions.contains(id); };
  Standings standings{.ratings = rate(tally_database(results, Versions::current, is_in_field)),
                      .faults = results.faults()};
  std::erase_if(standings.faults,
                [&](const FaultSummary& faults) { return !positions.contains(faults.agent); });

  for (const AgentRecord& agent : field) standings.names.push_back(agent.name);
  std::optional<MatchId> last_pair_won;
  results.for_each_result([&](const ResultRecord& match) {
    if (!positions.contains(match.a) || !positions.contains(match.b)) return;
    const std::size_t a = positions[match.a], b = positions[match.b];
    PairRecord& pair = standings.pairs.at(std::min(a, b), std::max(a, b));
    const double points = a < b ? match.result : match.result_b;
    ++(points == 0.5 ? pair.draws : points == 1 ? pair.wins : pair.losses);
    if (points == 1 && std::exchange(last_pair_won, match.pair) == match.pair) ++pair.double_wins;
    if (match.is_double_forfeit()) ++pair.double_forfeits;
    ++standings.matches;
  });
  return standings;
}

}  // namespace holmgang::lab

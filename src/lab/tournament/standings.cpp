#include "lab/tournament/standings.hpp"

#include "lab/stats/result_files.hpp"

namespace holmgang::lab {

void PairRecord::fields(Fields& f) {
  f("a", a);
  f("b", b);
  f("wins", wins);
  f("draws", draws);
  f("losses", losses);
  f("double_forfeits", double_forfeits);
}

Standings standings_of(const ResultsReader& results, const std::vector<AgentRecord>& field) {
  std::map<AgentId, std::size_t> positions;
  for (const AgentRecord& agent : field) positions.emplace(agent.id, positions.size());
  const auto is_in_field = [&](AgentId id) { return positions.contains(id); };
  Standings standings{.ratings = rate(tally_database(results, Versions::current, is_in_field)),
                      .faults = results.faults()};
  std::erase_if(standings.faults,
                [&](const FaultSummary& faults) { return !positions.contains(faults.agent); });

  std::map<std::pair<std::size_t, std::size_t>, PairRecord> pairs;
  results.for_each_result([&](const ResultRecord& match) {
    if (!positions.contains(match.a) || !positions.contains(match.b)) return;
    const std::size_t a = positions[match.a], b = positions[match.b];
    PairRecord& pair = pairs[std::minmax(a, b)];
    const double points = a < b ? match.result : match.result_b;
    ++(points == 0.5 ? pair.draws : points == 1 ? pair.wins : pair.losses);
    if (match.is_double_forfeit()) ++pair.double_forfeits;
    ++standings.matches;
  });
  for (auto& [agents, pair] : pairs) {
    pair.a = field[agents.first].name;
    pair.b = field[agents.second].name;
    standings.pairs.push_back(std::move(pair));
  }
  return standings;
}

}  // namespace holmgang::lab

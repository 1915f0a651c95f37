#include "lab/tournament/standings.hpp"

#include <set>

#include "lab/stats/result_files.hpp"

namespace holmgang::lab {
namespace {

ResultTally tally_among(const ResultTally& whole, const std::set<std::string>& names) {
  ResultTally part;
  for (const auto& [agents, pairing] : whole.pairings()) {
    const auto& [a, b] = agents;
    if (!names.contains(a) || !names.contains(b)) continue;
    for (int halves = 0; halves <= 4; ++halves) {
      const int first = std::min(halves, 2);
      if (halves <= 2) part.add(a, b, halves / 2.0, pairing.singles.at(halves));
      part.add_pair(a, b, first / 2.0, (halves - first) / 2.0, pairing.pairs.at(halves));
    }
  }
  return part;
}

}  // namespace

void PairRecord::fields(Fields& f) {
  f("a", a);
  f("b", b);
  f("wins", wins);
  f("draws", draws);
  f("losses", losses);
}

Standings standings_of(const ResultsReader& results, const std::vector<AgentRecord>& field) {
  std::map<AgentId, std::size_t> positions;
  std::set<std::string> names;
  for (const AgentRecord& agent : field) {
    positions.emplace(agent.id, positions.size());
    names.insert(agent.name);
  }
  Standings standings{.ratings = rate(tally_among(tally_database(results), names)),
                      .faults = results.faults()};
  std::erase_if(standings.faults,
                [&](const FaultSummary& faults) { return !positions.contains(faults.agent); });

  std::map<std::pair<std::size_t, std::size_t>, PairRecord> pairs;
  results.for_each_result([&](const ResultRecord& match) {
    if (!positions.contains(match.a) || !positions.contains(match.b)) return;
    const std::size_t a = positions[match.a], b = positions[match.b];
    PairRecord& pair = pairs[std::minmax(a, b)];
    const bool earlier_won = (match.result == 1) == (a < b);
    ++(match.result == 0.5 ? pair.draws : earlier_won ? pair.wins : pair.losses);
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

#include "lab/card/card.hpp"

#include <algorithm>
#include <cmath>

#include "lab/stats/paired_difference.hpp"

namespace holmgang::lab {
namespace {

double share_won_on_map(const CardRow& row, std::size_t first) {
  return (row.matches.at(first).points == 1 ? 0.5 : 0) + (row.matches.at(first + 1).points == 1 ? 0.5 : 0);
}

}  // namespace

PairRecord CardRow::record() const {
  PairRecord sums;
  for (const CardMatch& match : matches)
    ++(match.points == 1 ? sums.wins : match.points == 0 ? sums.losses : sums.draws);
  for (std::size_t first = 0; first + 1 < matches.size(); first += 2)
    sums.double_wins += share_won_on_map(*this, first) == 1 ? 1 : 0;
  return sums;
}

std::vector<const CardRow*> Card::rows_of(CardSection section) const {
  std::vector<const CardRow*> found;
  for (const CardRow& row : rows) {
    if (row.section == section) found.push_back(&row);
  }
  return found;
}

std::vector<CardMatch> card_matches(const ResultsReader& results, const std::vector<MatchId>& ids,
                                    AgentId agent) {
  std::vector<CardMatch> matches;
  matches.reserve(ids.size());
  for (const MatchId id : ids) {
    const MatchRecord match = results.match(id);
    const std::size_t side = match.teams[0].agent == agent ? 0 : 1;
    const TeamRecord &own = match.teams.at(side), &rival = match.teams.at(1 - side);
    matches.push_back(
        {id, side == 0 ? match.result : match.result_b, own.score, rival.score, own.faults, own.error});
    // Who has the first team first goes by names, which differ from row to row.
    if (!results.tournament().role && matches.size() % 2 == 0 && side == 0)
      std::swap(matches.back(), matches[matches.size() - 2]);
  }
  return matches;
}

void compare_rows(Card& card) {
  for (CardRow& row : card.rows) {
    std::vector<double> by_map;
    by_map.reserve(row.matches.size() / 2);
    for (std::size_t first = 0; first + 1 < row.matches.size(); first += 2) {
      by_map.push_back(row.section == CardSection::opponents
                           ? row.matches[first].points + row.matches[first + 1].points - 1
                           : share_won_on_map(row, first) -
                                 share_won_on_map(card.baseline_of(row.section), first));
    }
    row.difference = paired_difference(by_map, static_cast<int>(card.rows.size()));
  }
}

bool is_contested(double win_rate) { return win_rate >= 0.1 && win_rate <= 0.9; }

std::optional<TypicalLoss> typical_loss(const Card& card) {
  std::vector<const CardRow*> rows = card.rows_of(CardSection::opponents);
  std::erase_if(rows, [](const CardRow* row) { return row->record().losses == 0; });
  if (rows.empty()) return std::nullopt;
  const CardRow& row = *std::ranges::min(rows, {}, [&](const CardRow* one) {
    return std::pair(one->name == card.agent, std::abs(one->record().win_rate().value - 0.5));
  });
  std::vector<CardMatch> losses = row.matches;
  std::erase_if(losses, [](const CardMatch& match) { return match.points != 0; });
  std::ranges::sort(losses, {}, [](const CardMatch& match) {
    return std::pair(match.rival_score - match.score, match.id);
  });
  return TypicalLoss{row.name, losses[losses.size() / 2]};
}

}  // namespace holmgang::lab

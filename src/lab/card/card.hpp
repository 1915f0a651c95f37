#pragma once

#include "lab/card/card_plan.hpp"
#include "lab/tournament/standings.hpp"

// A report card's figures.
namespace holmgang::lab {

/// One match, as the agent's team had it.
struct CardMatch {
  MatchId id = 0;
  double points = 0, score = 0, rival_score = 0;
  Faults faults;
  std::string error;
};

/// The agent, or a variant of it, against one opponent.
struct CardRow {
  CardSection section = CardSection::opponents;
  std::string name;
  bool is_trick = false;
  Settings settings;  ///< Of an ablation or a kind of map.
  /// Two for each map. In every row of a card, the same place has the same seed and side.
  std::vector<CardMatch> matches;
  /// Of an opponent, the share of wins less that of losses. Else the win rate less the baseline's. The
  /// intervals of all a card's rows hold together.
  ai::Estimate difference;

  PairRecord record() const;
  /// Whether the difference is beyond chance.
  bool is_above() const { return difference.low > 0; }
  bool is_below() const { return difference.high < 0; }
};

struct Card {
  std::string agent;
  CardPlan plan;
  std::vector<CardRow> rows;  ///< By section.
  /// For each later section that has rows, the row of the rung that they played.
  std::map<CardSection, std::size_t> baselines;

  std::vector<const CardRow*> rows_of(CardSection section) const;
  const CardRow& baseline_of(CardSection section) const { return rows.at(baselines.at(section)); }
};

/// `ids` are the matches of one meeting in order, and `agent` is whose they are.
std::vector<CardMatch> card_matches(const ResultsReader& results, const std::vector<MatchId>& ids,
                                    AgentId agent);

/// Fills in each row's `difference`.
void compare_rows(Card& card);

/// Whether neither a gain nor a loss would be lost against the floor or the ceiling.
bool is_contested(double win_rate);

struct TypicalLoss {
  std::string opponent;
  CardMatch match;
};

/// The loss with the median margin, against the opponent nearest to even of those that it lost to.
/// Its namesake on the ladder comes last.
std::optional<TypicalLoss> typical_loss(const Card& card);

}  // namespace holmgang::lab

#pragma once

#include "lab/card/card.hpp"
#include "lab/tournament/tournament.hpp"

namespace holmgang::lab {

/// Plays a report card's matches, as one run on a results database. Call `enrol`, `play` and then `card`.
class CardRun {
 public:
  /// The spec's entrants are those of a Lineup of `plan.entrants(agent)`. Its `matches_per_pair` is for each
  /// row, and its role is the plan's. Throws InputError as a Tournament does.
  CardRun(const Registry& registry, CardPlan plan, TournamentSpec spec);

  /// It has the database, and the conditions for the runner.
  const Tournament& tournament() const { return tournament_; }

  // These are as a Tournament's.
  std::vector<AgentChange> enrol();
  Schedule::Size size();
  void play(Runner& runner, const Tournament::OnProgress& on_progress);

  Card card();

 private:
  struct Entry {
    CardRow row;
    AgentId agent = 0;     ///< The one evaluated, or a variant of it.
    AgentId opponent = 0;  ///< Zero where the section's rung is the opponent.
  };

  void add_variant(CardRow row, const Variant& variant);
  void add_partner(const std::string& text);
  void add_kind_of_map(const CardVariation& kind);
  std::size_t place_of(const std::string& text) const;
  /// With the matches that have been played.
  CardRow row_of(const Entry& entry, AgentId opponent);
  /// By the matches so far, the rung that each later section plays.
  std::map<CardSection, std::size_t> choose_baselines();
  /// One for each entry.
  std::vector<Meeting> meetings(const std::map<CardSection, std::size_t>& baselines) const;

  const Registry& registry_;
  CardPlan plan_;
  Tournament tournament_;
  std::vector<Entry> entries_;  ///< By section, and the ladder first.
};

}  // namespace holmgang::lab

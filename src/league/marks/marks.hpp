#pragma once

#include "league/situation.hpp"

namespace holmgang::league {

/// The contender's pairs of one kind against a bot, as far as the settings ask for them.
std::vector<PairResult> counted_pairs(const Contender& contender, const StaffBot& bot, MatchKind kind,
                                      const LeagueSettings& settings);
/// The final if that is due, and else ranked play.
inline MatchKind deciding_kind(const Contender& contender) {
  return contender.final_is_due ? MatchKind::final : MatchKind::ranked;
}

/// Gives each rated entry its `staff`, `bonus`, `mark` and `is_final`. A bonus is final only once the whole
/// league `has_ended`.
void give_marks(std::vector<Contender>& contenders, const LeagueSettings& settings, bool has_ended);

}  // namespace holmgang::league

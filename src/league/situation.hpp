#pragma once

#include "league/store/matches.hpp"

namespace holmgang::league {

struct MissingPair {
  Pairing pairing;
  EntrantId entrant = 0, rival_entrant = 0;
};

/// All that follows from the database and the settings at one moment.
struct Situation {
  std::shared_ptr<const LeagueSettings> settings;
  LeagueRow league;
  Time time;
  Overview overview;
  /// Those of entrants who have played least come first. More may follow once these are played.
  std::vector<MissingPair> missing;
  std::optional<Time> next_deadline;  ///< Of any entrant, among those that have not passed.

  /// Whether no upload can count any more.
  bool is_closed() const { return settings->deadline && !next_deadline; }
};

/// An entrant, with the results of the upload that plays.
struct Contender {
  Entry entry;
  bool final_is_due = false;
  std::vector<PairResult> against_staff;  ///< Of the present staff.
  std::vector<PairResult>
      against_peers;  ///< Of uploads that play, and only where this one is the `submission`.
};

/// It holds the database only to read it, and not to rate.
Situation read_situation(Store& store, std::shared_ptr<const LeagueSettings> settings);

}  // namespace holmgang::league

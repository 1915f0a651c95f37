#pragma once

#include "league/league.hpp"
#include "league/store/store.hpp"

// Matches, and all that it takes to watch them.
namespace holmgang::league {

/// Two matches on one map, or for a trial one. An upload meets a rival upload, or else a staff bot.
struct Pairing {
  MatchKind kind = MatchKind::ranked;
  SubmissionId submission = 0, rival = 0;
  std::string staff;  ///< The bot's digest.
  int number = 0;     ///< Among the pairs of this kind that the two play, from 0.

  auto operator<=>(const Pairing&) const = default;
};

struct FinishedMatch {
  int team = 0;  ///< The submission's.
  MatchConfig config;
  lab::Outcome outcome;
};

/// The first that crashed, or else the first with a fault. Null if none has one.
const PlayerResult* most_faulty(const TeamResult& team);

/// Stores the settings' terms unless they are there, and returns the rules that they had when they came.
Value enrol_terms(Database database, const LeagueSettings& settings);
/// Returns the first one's id. Those that are there already stay as they are.
MatchId add_matches(Database database, const LeagueSettings& settings, const Pairing& pairing,
                    const std::vector<FinishedMatch>& matches);

struct PairResult {
  Pairing pairing;
  std::array<MatchId, 2> matches{};
  std::array<double, 2> points{}, rival_points{};
};

/// Those that have the upload as their `submission`, without trials.
std::vector<PairResult> read_pairs(Database database, SubmissionId submission, const std::string& terms);

std::optional<MatchSummary> read_match(Database database, MatchId id, bool aliases);
/// Newest first.
std::vector<MatchId> matches_of(Database database, EntrantId entrant, bool with_final, int most);

/// What a match's replay is rebuilt from.
struct StoredPlay {
  std::string config, orders, map, map_parameters, hmap, end, hash;
  Seed map_seed = 0;
};

/// Throws InputError if there is no such match.
StoredPlay read_play(Database database, MatchId id);
/// With the summary's public names. Throws InputError.
std::string rebuilt_replay(const Registry& registry, const StoredPlay& play, const MatchSummary& summary);

}  // namespace holmgang::league

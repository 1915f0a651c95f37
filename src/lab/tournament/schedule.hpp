#pragma once

#include <map>

#include "lab/store/results_writer.hpp"

namespace holmgang::lab {

enum class TournamentFormat : std::uint8_t { round_robin, gauntlet, swiss };
constexpr auto names_of(TournamentFormat /*unused*/) {
  return std::array{"round-robin", "gauntlet", "swiss"};
}

using Meeting = std::pair<AgentId, AgentId>;

/// Where a match stands in the schedule. It has the record's ids, seeds and agents, and no result yet.
MatchRecord booked_match(const TournamentRecord& tournament, const Booking& booking, MatchId id);

/// Decides who meets whom, and keeps that in the database.
class Schedule {
 public:
  /// `field` is in the order in which the agents were named.
  Schedule(ResultsWriter& store, const TournamentRecord& tournament, TournamentFormat format,
           const std::vector<AgentRecord>& field);

  /// Only Swiss has several, which count from 1. The others have round 0.
  std::vector<int> rounds() const;
  /// All the matches that the round should have, played or not, in order of id. It books those that are new.
  /// Earlier rounds must have been played.
  std::vector<Booking> book(int round);

  struct Size {
    std::int64_t played = 0, wanted = 0;
  };
  /// Of all rounds, booked or not.
  Size size() const;
  /// The round's bookings within the field, cut to the number of matches that is wanted now.
  std::vector<Booking> booked(int round) const;

 private:
  Meeting meeting_of(AgentId one, AgentId other) const;
  std::vector<Meeting> fixed_meetings() const;
  std::vector<Meeting> new_swiss_meetings(int round) const;
  /// Best first, by the rounds before this one.
  std::vector<AgentId> ranking_before(int round) const;

  struct Member {
    std::size_t position;
    std::string name;
  };

  ResultsWriter& store_;
  const TournamentRecord& tournament_;
  TournamentFormat format_;
  std::map<AgentId, Member> field_;
};

}  // namespace holmgang::lab

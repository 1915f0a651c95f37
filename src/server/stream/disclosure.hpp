#pragma once

#include <optional>
#include <set>

#include "holmgang/engine/replay.hpp"

namespace holmgang::server {

/// Some of a match's seats, or all.
class SeatSet {
 public:
  SeatSet() = default;
  explicit SeatSet(std::set<Seat> seats) : seats_(std::move(seats)) {}
  static SeatSet all();

  bool contains(Seat seat) const { return all_ || seats_.contains(seat); }

 private:
  std::set<Seat> seats_;
  bool all_ = false;
};

/// Whose private matter a stream or a page holds. That a seat timed out or crashed is never private.
struct Disclosure {
  SeatSet logs;                          ///< Prints, refused orders, errors, tracebacks and paths.
  SeatSet annotations = SeatSet::all();  ///< Drawings and reported states.
  bool all_crashes = false;              ///< Whether every seat's crash has its error and its traceback.
  std::vector<std::string> team_names;   ///< For the first teams, each in place of its agents' names.

  static Disclosure everything() { return {SeatSet::all()}; }
  /// For someone who plays in this seat.
  static Disclosure to_person(Seat seat) { return {.logs = SeatSet({seat}), .all_crashes = true}; }
  /// For the author of this team's agent, whose rivals keep all that is theirs.
  static Disclosure to_team(int team, const Layout& layout);

  std::vector<JournalEntry> of(const std::vector<JournalEntry>& journal) const;
  /// An agent's name may hold a command line or parameters, and so paths.
  std::string of_name(Seat seat, int team, const std::string& name) const;
  MatchResult of(MatchResult result) const;
  /// For a list by seat of drawings or states: those of other seats become `blank`.
  Value of_annotations(const Value& by_seat, const Value& blank) const;
};

}  // namespace holmgang::server

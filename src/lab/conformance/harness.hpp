#pragma once

#include <functional>
#include <string>
#include <vector>

#include "holmgang/engine/match.hpp"
#include "holmgang/hosting.hpp"
#include "lab/conformance/checks.hpp"

namespace holmgang::conformance {

/// A check warns when the game gives it too little to try.
enum class Status : std::uint8_t { passed, warning, skipped, failed };
constexpr auto names_of(Status /*unused*/) { return std::array{"passed", "warning", "skipped", "failed"}; }

struct Outcome {
  Status status = Status::passed;
  std::string message;
};

/// A fault that one check finds may fail those after it too.
std::vector<Check> all_checks();

/// Every state that a match went through, encoded, and the match at the end.
struct Course {
  std::vector<std::string> states;
  Match end;
};

/// Short matches of one game, for the checks to play.
class Harness {
 public:
  static constexpr int default_turns = 80;

  /// The spec names no teams: the game gets the fewest that it takes. Unless the spec or the game's
  /// presets choose a map or its size, it is made small, so that players meet. Throws InputError if the game
  /// cannot start.
  Harness(const Registry& games, MatchSpec spec, int turns = default_turns);

  Outcome run(const Check& check);
  void warn_unless(bool thorough, const std::string& message);

  /// With the map and its size as they were settled.
  const MatchSpec& spec() const { return spec_; }
  SharedMap fresh_map() const { return map_for(registry, spec_); }
  /// Every seat is external.
  const Match& external_match() const { return external_; }
  /// As many matches as it takes to seat each of the game's agents.
  std::vector<Match> bot_matches(Seed offset = 0) const;
  /// Those, and last one in which every other seat is external.
  std::vector<Match> matches(Seed offset = 0) const;

  bool running(const Match& match) const;
  /// Sends a random action to each external seat, the same whenever the tick and the salt are the same.
  void order_at_random(Match& match, Seed salt = 0) const;
  /// One tick, with random actions for the external seats.
  void advance(Match& match) const;
  /// Advances for as long as the match is running.
  Course play(Match& match, const std::function<void()>& after_tick = [] {}) const;

  const Registry& registry;
  const GameEntry& game;

 private:
  /// Settles the teams and the size of the map in `spec_`.
  Match start_first();
  Match start(Seed offset, SharedMap map, const std::vector<SeatSpec>& seats = {}) const;

  MatchSpec spec_;
  int turns_;
  Match external_;
  Outcome outcome_;
};

// These end the check, and say on which seed and tick.

[[noreturn]] void fail(const Match& match, const std::string& message);
/// Fails if the game throws.
void step(Match& match);
/// Names the first field below `path` in which the values differ.
void expect_equal(const Match& match, const std::string& path, const Value& one, const Value& other);
void expect_same_state(const Match& one, const Match& other);
void expect_same_course(const Course& one, const Course& other);
/// No number that the match shows is infinite, NaN or out of its range.
void expect_in_range(Match& match);
void expect_no_faults(Match& match);

/// "seat 2's observation"
std::string of_seat(Seat seat, std::string_view what);

}  // namespace holmgang::conformance

#pragma once

#include <chrono>
#include <deque>

#include "hosting/programs/programs.hpp"
#include "hosting/protocol/process_seat.hpp"

namespace holmgang {

struct Refereeing {
  bool crashes_forfeit = true;
  /// Otherwise an agent that rejects a parameter is taken at its word, which throws InputError.
  bool rejections_are_crashes = false;
};

/// Drives a match whose seats may hold programs. They think at the same time, while this sleeps in `poll`.
/// Destroying it ends their processes.
class HostedMatch {
 public:
  /// Starts the programs, which must have been prepared, and waits until each is ready or has failed. All
  /// three must outlive this.
  HostedMatch(Match& match, const Programs& programs, const MatchHooks& hooks, Refereeing refereeing = {});

  /// As `Match::step`. After the last tick, the programs are told the result and given time to exit.
  void step(detail::Stopwatch* stopwatch = nullptr);
  /// While the match stands, call this now and then: it drains the logs and watches the sandbox's caps.
  void tend();
  /// With the end of each log.
  MatchResult result() const;
  const std::deque<ProcessSeat>& seats() const { return seats_; }

 private:
  void ask_all();
  void wait_for_all();
  std::vector<bool> crashed_teams();
  bool last_team_may_hang();
  void queue_overruns();
  void serve_all(std::chrono::milliseconds longest_wait);

  Match& match_;
  const MatchHooks& hooks_;
  Refereeing refereeing_;
  std::deque<ProcessSeat> seats_;
  std::chrono::steady_clock::time_point last_look_ = std::chrono::steady_clock::now();
};

}  // namespace holmgang

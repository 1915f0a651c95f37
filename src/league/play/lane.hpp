#pragma once

#include <chrono>
#include <map>
#include <vector>

#include "league/records.hpp"

namespace holmgang::league {

using Instant = std::chrono::steady_clock::time_point;

/// Shares the time for one kind of job among entrants, by start-time fair queueing: who has had the least
/// goes next, and nobody saves time up by being idle. It reads no clock.
class Lane {
 public:
  /// A job that has run for the `patience` gives up its slot and goes on beside the next.
  explicit Lane(std::chrono::seconds patience) : patience_(patience) {}

  int running() const { return static_cast<int>(jobs_.size()); }
  int slots_taken(Instant now) const;
  bool is_running(EntrantId entrant) const;
  /// The least goes first.
  std::chrono::steady_clock::duration place_of(EntrantId entrant) const;

  void start(std::int64_t job, EntrantId entrant, EntrantId rival, Instant now);
  void finish(std::int64_t job, Instant now);

 private:
  struct Job {
    EntrantId entrant = 0, rival = 0;
    Instant start;
  };

  std::chrono::seconds patience_;
  std::map<std::int64_t, Job> jobs_;
  std::map<EntrantId, std::chrono::steady_clock::duration> used_;
  std::chrono::steady_clock::duration
      front_{};  ///< The place of the job that last came from the queue's front.
};

}  // namespace holmgang::league

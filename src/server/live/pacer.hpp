#pragma once

#include <algorithm>
#include <chrono>

namespace holmgang::server {

/// Spaces a match's ticks by the wall clock.
class Pacer {
 public:
  using Clock = std::chrono::steady_clock;

  /// How long to wait for the next tick. Zero says that it is due, and counts it.
  Clock::duration until_tick(double seconds_between_ticks) {
    const std::chrono::duration<double> period(seconds_between_ticks);
    const Clock::time_point due = last_tick_ + std::chrono::duration_cast<Clock::duration>(period);
    const Clock::time_point now = Clock::now();
    if (now < due) return due - now;
    // Time lost to slow agents, or in a pause, is not made up by hurrying.
    last_tick_ = std::max(due, now - std::chrono::milliseconds(50));
    return {};
  }

 private:
  Clock::time_point last_tick_ = Clock::now();
};

}  // namespace holmgang::server

#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace holmgang::cli {

/// One line on stderr, if that is a terminal. It is erased at the end.
class ProgressBar {
 public:
  ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { erase(); }

  /// Redraws at most ten times a second. The time left comes from the pace since the first call.
  void show(std::int64_t done, std::int64_t total, const std::string& note = "");
  /// Call this before printing anything else.
  void erase();

 private:
  using Clock = std::chrono::steady_clock;

  bool on_terminal_;
  bool drawn_ = false;
  std::int64_t done_at_start_ = -1;
  Clock::time_point start_, last_drawn_;
};

/// "42 s", "3 min 05 s", "2 h 10 min".
std::string duration_text(double seconds);

}  // namespace holmgang::cli

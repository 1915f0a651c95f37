#pragma once

#include <algorithm>
#include <optional>

#include "holmgang/hosting.hpp"

namespace holmgang {

/// One agent's account of time. It reads no clock itself: `cpu` is the agent's CPU time since its start.
/// Whatever the agent burns between turns is charged to the next one.
class AgentClock {
 public:
  explicit AgentClock(const std::optional<Clocks>& clocks)
      : clocks_(clocks), bank_(clocks ? clocks->time_bank : 0) {}

  /// Starting up and leaving each get `start_time`, and do not touch the bank.
  void set_in_play(bool in_play) { in_play_ = in_play; }
  void charge_for_engine_work(double seconds) { engine_work_ += seconds; }

  bool overdrawn(double cpu) const {
    return clocks_ && unsettled(cpu) > (in_play_ ? clocks_->turn_time + bank_ : clocks_->start_time);
  }
  /// Closes a turn, and returns what it cost.
  double settle(double cpu) {
    const double cost = unsettled(cpu);
    settled_ += cost;
    if (clocks_ && in_play_) bank_ = std::clamp(bank_ + clocks_->turn_time - cost, 0.0, bank_);
    return cost;
  }
  std::optional<double> bank() const { return clocks_ ? std::optional(bank_) : std::nullopt; }

  void sleep(double seconds) {
    asleep_ += seconds;
    asleep_in_all_ += seconds;
  }
  void note_answer() { asleep_ = 0; }
  /// Loading from a cold disk counts as sleep, so there is more patience at the start.
  bool stalled(bool starting) const {
    return clocks_ && asleep_ > std::max(clocks_->stall_time, starting ? clocks_->start_time : 0);
  }
  double asleep() const { return asleep_; }
  double asleep_in_all() const { return asleep_in_all_; }

 private:
  double unsettled(double cpu) const { return cpu + engine_work_ - settled_; }

  std::optional<Clocks> clocks_;
  double bank_;
  double engine_work_ = 0;
  double settled_ = 0;
  double asleep_ = 0, asleep_in_all_ = 0;
  bool in_play_ = false;
};

}  // namespace holmgang

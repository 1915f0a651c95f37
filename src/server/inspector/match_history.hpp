#pragma once

#include <map>
#include <mutex>

#include "engine/replay/spool.hpp"
#include "holmgang/engine/replay.hpp"

namespace holmgang::server {

/// Brings back any tick that a match has passed, from its orders and a few copies of it. Every call is safe
/// from any thread.
class MatchHistory {
 public:
  /// `luck` is a fork's, which changes the match besides its orders.
  explicit MatchHistory(std::vector<FreshLuck> luck) : luck_(std::move(luck)) {}

  /// Call it at the start, and after each step.
  void record(const Match& match);
  /// The match as it was before that tick's orders. Throws InputError unless they have been recorded.
  Match at(int tick) const;

  void set_senses(Seat seat, Senses senses);
  Senses senses(Seat seat) const;

 private:
  struct Checkpoint {
    Match match;
    std::uint64_t offset = 0;  ///< In `orders_`, of those that were given next.
  };

  void thin_out();
  void repeat_tick(Match& match, const Value& orders) const;

  std::vector<FreshLuck> luck_;
  mutable std::mutex mutex_;
  Spool orders_;  ///< A line of JSON for each tick.
  std::vector<Checkpoint> checkpoints_;
  std::map<Seat, Senses> senses_;
  int ticks_between_ = 50;
  int last_tick_ = 0;
};

}  // namespace holmgang::server

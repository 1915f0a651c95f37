#pragma once

#include "core/bytes.hpp"
#include "core/schema.hpp"
#include "holmgang/engine/replay.hpp"

namespace holmgang {

/// Plays a replay's orders again, tick by tick. It holds no match, and steps any that is at one of the
/// replay's ticks: so keep copies of the match to go back to. Use it from one thread at a time.
class Playback {
 public:
  /// Throws InputError if the orders are damaged.
  explicit Playback(Replay replay);

  const Replay& replay() const { return replay_; }

  /// The match at the replay's first tick, with every seat external. Throws InputError for an unknown game,
  /// for other rules, and for damage.
  Match start(const Registry& registry) const;
  /// Advances a match that is before the last tick. Throws InputError if it departs from the recording.
  void step(Match& match);

  // What `step` does before and after `Match::advance`. Each says how the match departs, if it does.

  /// The recorded orders take the place of any that are pending.
  std::optional<std::string> give_orders(Match& match);
  /// Compares the hash, if the replay has one for this tick.
  std::optional<std::string> arrive(Match& match) const;
  /// Throws InputError for what one of those has said, on the way to this tick.
  void require(int tick, const std::optional<std::string>& departure) const;
  /// The part of `arrive` that changes the match: a fork may have had fresh luck on this tick.
  void repeat_luck(Match& match) const;

  /// Why this Holmgang cannot play the replay's match again, if it has other rules.
  std::optional<std::string> find_other_rules(const Registry& registry) const;
  /// "at 3 s (tick 30) " and the departure.
  std::string placed(int tick, const std::string& departure) const;

 private:
  Value orders_leading_to(int tick);

  Replay replay_;
  Schema schema_;
  /// Where the orders that lead to each tick lie in their track, from the first tick to as far as was read.
  std::vector<std::uint64_t> offsets_{0};
  std::unique_ptr<ByteReader> reader_;
  std::size_t next_ = 0;  ///< The index of the offset that the reader is at.
};

}  // namespace holmgang

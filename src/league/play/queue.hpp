#pragma once

#include <set>

#include "league/play/lane.hpp"
#include "league/situation.hpp"

namespace holmgang::league {

/// Decides which trial or pair starts next. Trials have slots of their own, and ranked play makes way for
/// them but never stops. One entrant can hold at most half of a lane's jobs, so a slow one delays the others
/// by no more than the lane's patience. It is for one thread, and reads no clock.
class Queue {
 public:
  explicit Queue(int cores);

  /// A trial's pairing has only its submission.
  struct Ticket {
    std::int64_t id = 0;
    MissingPair pair;
  };

  /// None if there is nothing to start, or no room.
  std::optional<Ticket> start_trial(const Situation& situation, Instant now);
  std::optional<Ticket> start_pair(const Situation& situation, Instant now);
  /// Frees its slot. It is not started again until it is `released`.
  void finish(const Ticket& ticket, Instant now);
  /// For one that has failed, or that the situation now knows of.
  void release(const Ticket& ticket) { started_.erase(ticket.pair.pairing); }

  void set_aside(SubmissionId submission, Instant until) { aside_[submission] = until; }
  bool is_aside(SubmissionId submission, Instant now) const;
  /// Whether any is missing whose uploads are not set aside.
  bool has_trials(const Situation& situation, Instant now) const;
  bool has_pairs(const Situation& situation, Instant now) const;
  std::vector<SubmissionId> on_trial() const;

 private:
  bool is_playable(const Pairing& pairing, Instant now) const {
    return !is_aside(pairing.submission, now) && !is_aside(pairing.rival, now);
  }
  Ticket start(Lane& lane, const MissingPair& pair, Instant now);

  int cores_;
  Lane trials_, pairs_;
  std::int64_t tickets_ = 0;
  std::set<Pairing> started_;
  std::map<SubmissionId, Instant> aside_;
};

}  // namespace holmgang::league

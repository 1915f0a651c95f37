#pragma once

#include "holmgang/engine/match.hpp"

namespace holmgang {

/// Whatever plays a seat: a built-in bot, a policy, a process, a person or a learner.
/// `HostedMatch` is the one loop that calls them. It seats the first three itself, and takes any other
/// through `HostedMatch::set_driver(seat, driver)`. One driver may play several seats.
class SeatDriver {
 public:
  virtual ~SeatDriver() = default;

  /// Gives the seat's orders for the coming tick, if it has any. It is called at the start of every turn,
  /// whether or not the seat is in play, and once more when the match is over.
  virtual void act(Match& match, Seat seat) = 0;
  /// Whether `act` is called before the other ticks too, as for a person's keys.
  virtual bool acts_between_turns() const { return false; }
  /// Is called now and then while the match stands, as in a pause. It gives no orders.
  virtual void idle(Match& /*match*/, Seat /*seat*/) {}
};

}  // namespace holmgang

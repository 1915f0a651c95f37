#pragma once

#include "holmgang/engine/match.hpp"

namespace holmgang {

/// Whatever plays a seat: a built-in bot, a process (a policy's file among them), a person or a learner.
/// `HostedMatch` is the one loop that calls them. It seats bots and processes itself, and takes any other
/// through `HostedMatch::set_driver(seat, driver)`. One driver may play several seats.
class SeatDriver {
 public:
  virtual ~SeatDriver() = default;

  /// Gives the seat's orders for the coming tick, if it has any. It is called before every tick, whether or
  /// not a turn starts or the seat is in play, and once more when the match is over.
  virtual void act(Match& match, Seat seat) = 0;
  /// Is called now and then while the match stands, as in a pause. It gives no orders.
  virtual void idle(Match& /*match*/, Seat /*seat*/) {}
};

}  // namespace holmgang

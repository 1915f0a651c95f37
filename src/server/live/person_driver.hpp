#pragma once

#include "hosting/seat_driver.hpp"
#include "server/live/viewers.hpp"

namespace holmgang::server {

/// Plays seats by what their people send from the browser.
class PersonDriver final : public SeatDriver {
 public:
  explicit PersonDriver(Viewers& viewers) : viewers_(viewers) {}

  /// A key pressed a moment too late is no fault, so refusals are explained but not counted.
  void act(Match& match, Seat seat) override;
  bool acts_between_turns() const override { return true; }
  /// Answers their queries.
  void idle(Match& match, Seat seat) override;

 private:
  Viewers& viewers_;
};

}  // namespace holmgang::server

#pragma once

#include <vector>

#include "holmgang/engine/match.hpp"

namespace holmgang {

/// Which of the map's objects each seat has seen so far, in a game that hides them.
class Discoveries {
 public:
  /// Those that the seat sees now for the first time, in rising order.
  std::vector<int> of_seat(const Match& match, Seat seat);
  /// The same by seat, at a turn. Empty if nobody has news.
  std::vector<std::vector<int>> of_all(const Match& match);

 private:
  std::vector<std::vector<bool>> known_;
};

}  // namespace holmgang

#include "engine/replay/discoveries.hpp"

#include <algorithm>

namespace holmgang {

std::vector<int> Discoveries::of_seat(const Match& match, Seat seat) {
  if (!match.hides_objects()) return {};
  known_.resize(match.layout().seats());
  std::vector<bool>& known = known_.at(seat);
  known.resize(match.map()->objects().size());
  std::vector<int> seen = match.objects_in_sight(seat);
  std::erase_if(seen, [&](int object) { return known.at(object); });
  for (const int object : seen) known[object] = true;
  std::ranges::sort(seen);
  return seen;
}

std::vector<std::vector<int>> Discoveries::of_all(const Match& match) {
  std::vector<std::vector<int>> news;
  for (Seat seat = 0; match.at_turn() && seat < match.layout().seats(); ++seat) {
    std::vector<int> own = of_seat(match, seat);
    if (own.empty()) continue;
    news.resize(match.layout().seats());
    news[seat] = std::move(own);
  }
  return news;
}

}  // namespace holmgang

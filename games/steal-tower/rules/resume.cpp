#include <algorithm>

#include "rules/game.hpp"

namespace holmgang::steal_tower {

bool StealTower::can_resume(const State& state, const Setup& setup) {
  if (state.seats() != setup.layout.seats() || state.returns.size() != setup.world->sites.size())
    return false;
  const auto is_seat = [&](int number) { return number >= 0 && number < state.seats(); };
  return std::ranges::all_of(state.builders, [&](const Builder& builder) {
    return is_seat(builder.home) && std::ranges::count(state.builders, builder.home, &Builder::home) == 1 &&
           (!builder.work || is_seat(builder.work->owner)) &&
           (!builder.flight || glm::distance(builder.flight->from, builder.flight->to) > 1e-3F) &&
           setup.world->terrain.contains(builder.position);
  });
}

}  // namespace holmgang::steal_tower

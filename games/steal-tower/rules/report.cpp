#include "rules/game.hpp"

namespace holmgang::steal_tower {
namespace {

enum HeatMapIndex : std::uint8_t { time_spent, logs_found, thefts_made };

}  // namespace

ReportPlan StealTower::report() {
  return {.charts = {{"Where its logs come from", {"logs_picked", "logs_stolen"}},
                     {"Logs lost to thieves", {"logs_lost"}},
                     {"Boosters and trampolines", {"boosters", "jumps"}}},
          .heat_maps = {"Where it spends its time", "Where it picks up logs", "Where it steals"}};
}

void StealTower::spots(const State& state, const Setup& /*setup*/, const Events& events,
                       std::vector<Spot>& spots) {
  const auto count = [&](HeatMapIndex heat_map, Seat seat) {
    spots.push_back({heat_map, seat, state.builders[seat].position});
  };
  if (state.tick % ticks_per_second == 0) {
    for (Seat seat = 0; seat < state.seats(); ++seat) count(time_spent, seat);
  }
  for (const Event& event : events) {
    if (const auto* theft = std::get_if<TheftEvent>(&event)) count(thefts_made, theft->seat);
    const auto* pick = std::get_if<PickUpEvent>(&event);
    if (pick != nullptr && pick->item == SiteKind::log) count(logs_found, pick->seat);
  }
}

}  // namespace holmgang::steal_tower

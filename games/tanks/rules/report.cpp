#include "rules/game.hpp"

namespace holmgang::tanks {
namespace {

enum TankHeatMap : std::uint8_t { where_driving, where_firing, where_destroyed };

}  // namespace

ReportPlan Tanks::report() {
  return {.charts = {{"Shells that hit", {"shell_hits"}, "shells_fired"},
                     {"Missiles that hit", {"missile_hits"}, "missiles_launched"},
                     {"Damage dealt", {"damage_dealt"}},
                     {"Damage taken", {"damage_taken"}}},
          .heat_maps = {"Where it spends its time", "Where it fires from", "Where it is destroyed"}};
}

void Tanks::spots(const State& state, const Setup& /*setup*/, const Events& events,
                  std::vector<Spot>& spots) {
  for (Seat seat = 0; state.tick % ticks_per_second == 0 && seat < state.seats(); ++seat) {
    if (state.tanks[seat].alive()) spots.push_back({where_driving, seat, state.tanks[seat].place()});
  }
  for (const Event& event : events) {
    if (const auto* shot = std::get_if<ShotEvent>(&event))
      spots.push_back({where_firing, shot->seat, on_ground(shot->position)});
    if (const auto* kill = std::get_if<KillEvent>(&event))
      spots.push_back({where_destroyed, kill->victim, on_ground(kill->position)});
  }
}

}  // namespace holmgang::tanks

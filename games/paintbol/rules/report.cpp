#include "rules/game.hpp"

namespace holmgang::paintbol {
namespace {

enum HeatMapIndex : std::uint8_t { time_spent, hits_made, hits_taken };

}  // namespace

ReportPlan PaintBol::report() {
  return {.charts = {{"Score breakdown",
                      {"hit_points", "bonus_lives", "bonus_grenades", "bonus_accuracy", "bonus_variety"}},
                     {"Lives taken by each kind of attack", {"shot_hits", "melee_hits", "grenade_hits"}},
                     {"Melee", {"melee_hits"}, "lives_taken"},
                     {"Stealth", {"stealth_hits"}, "lives_taken"},
                     {"Accuracy", {"shot_hits"}, "shots_fired"},
                     {"Points for objectives", {"objective_points"}},
                     {"Zones", {"zones_captured"}},
                     {"Flags", {"flags_grabbed", "flags_captured", "flags_returned"}},
                     {"Commands taken", {"commands_taken"}},
                     {"Enemy targets denied", {"sites_denied"}},
                     {"Messages sent", {"messages_sent"}},
                     {"Overhearing", {"messages_overheard"}, "messages_sent"}},
          .heat_maps = {"Where it spends its time", "Where it hits from", "Where it is hit"}};
}

void PaintBol::spots(const State& state, const Setup& /*setup*/, const Events& events,
                     std::vector<Spot>& spots) {
  const auto count = [&](HeatMapIndex heat_map, Seat seat, Vec3 position) {
    spots.push_back({heat_map, seat, {position.x, position.z}});
  };
  if (state.tick % ticks_per_second == 0) {
    for (Seat seat = 0; seat < state.seats(); ++seat) {
      if (state.players[seat].playing()) count(time_spent, seat, state.players[seat].position);
    }
  }
  for (const Event& event : events) {
    if (const auto* hit = std::get_if<HitEvent>(&event)) {
      const Avatar& attacker = state.players[hit->attacker];
      if (attacker.team != state.players[hit->victim].team)
        count(hits_made, hit->attacker, attacker.position);
    } else if (const auto* change = std::get_if<StatusEvent>(&event)) {
      if (change->status != Status::playing) count(hits_taken, change->seat, change->position);
    }
  }
}

}  // namespace holmgang::paintbol

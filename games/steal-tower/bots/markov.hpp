#pragma once

#include "holmgang/ai/state_machine.hpp"
#include "holmgang/steal_tower/player.hpp"

namespace holmgang::steal_tower {

enum class MarkovState : std::uint8_t { go_to, idle, go_to_warehouse, win, lose };
constexpr auto names_of(MarkovState /*unused*/) {
  return std::array{"GoTo", "Idle", "GoToWarehouse", "Win", "Lose"};
}

/// The bot of Ignatieva and Vedernikova (2024). Pauses drawn by chance make it feel human, and beatable.
struct MarkovBot {
  struct Parameters {
    float idle_chance = 0.35F;
    float draw_interval = 2;
    float idle_time = 1;

    void fields(Fields& f) {
      f("idle_chance", idle_chance).range(0, 1).help("Of a pause, at each draw; the higher, the weaker");
      f("draw_interval", draw_interval)
          .range(0.2, 60)
          .unit("s")
          .help("Between draws; it also draws after each pick-up, theft or unloading");
      f("idle_time", idle_time).range(0.2, 60).unit("s").help("Length of a pause");
    }
  };
  struct Memory {
    ai::MachineMemory<MarkovState> machine{MarkovState::idle};
    std::optional<Site> target;
    float last_draw = 0;
    int deeds = 0;

    void fields(Fields& f) {
      f("machine", machine).range(0, 1e7);
      f("target", target);
      f("last_draw", last_draw);
      f("deeds", deeds);
    }
  };

  Parameters parameters;
  Memory memory;

  void act(Player& me);
  void finish(Player& me);
};

}  // namespace holmgang::steal_tower

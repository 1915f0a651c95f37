#pragma once

#include "bots/common.hpp"
#include "holmgang/ai/state_machine.hpp"

namespace holmgang::paintbol {

enum class BasicState : std::uint8_t { explore, chase, shoot, melee, search };
constexpr auto names_of(BasicState /*unused*/) {
  return std::array{"explore", "chase", "shoot", "melee", "search"};
}

/// Plain rules in a state machine. It never talks, and heeds no noise but a shot.
struct BasicBot {
  struct Memory {
    ai::MachineMemory<BasicState> machine;
    Reflexes reflexes;
    Vec3 last_seen{};

    void fields(Fields& f) {
      f("machine", machine).range(-largest_memory, largest_memory);
      f("reflexes", reflexes);
      f("last_seen", last_seen).range(-largest_memory, largest_memory);
    }
  };

  Handicap parameters;
  Memory memory;

  void act(Player& me);
};

}  // namespace holmgang::paintbol

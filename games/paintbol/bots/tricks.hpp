#pragma once

#include "holmgang/paintbol/player.hpp"

namespace holmgang::paintbol {

/// Never moves. It crouches, turns to noises or scans, and shoots what it sees.
struct CamperBot {
  struct Parameters {
    float min_chance = 0.15F;

    void fields(Fields& f) {
      f("min_chance", min_chance).range(0, 1).help("The least chance at which it shoots");
    }
  } parameters;

  void act(Player& me) const;
};

enum class Trick : std::uint8_t { camp_on_sites, camp_near_sites, rush, hunt, camp_at_base, shout };
constexpr auto names_of(Trick /*unused*/) {
  return std::array{"camp_on_sites", "camp_near_sites", "rush", "hunt", "camp_at_base", "shout"};
}

/// A cheap strategy for the team modes: one fixed idea of where to be, and a camper's shooting. It also
/// dodges grenades, and throws them at enemies who keep still.
struct TrickBot {
  struct Parameters {
    Trick trick = Trick::rush;
    float min_chance = 0.15F;

    void fields(Fields& f);
  } parameters;

  struct Memory {
    std::optional<Vec3> goal;
    float wait_until = 0;

    void fields(Fields& f);
  } memory;

  void act(Player& me);
};

}  // namespace holmgang::paintbol

#pragma once

#include <vector>

#include "holmgang/core/settings.hpp"
#include "holmgang/steal_tower/rules.hpp"

namespace holmgang::steal_tower {

/// One log of a tower, measured from the middle of the tower's base.
struct Beam {
  Vec3 from{}, to{};

  void fields(Fields& f) {
    f("from", from);
    f("to", to);
  }
};

/// In the order in which they are laid.
std::vector<Beam> beams_of(const std::vector<Storey>& tower);

/// The rules that a level's file sets. Levels count from 1.
Settings level_settings(int level);

}  // namespace holmgang::steal_tower

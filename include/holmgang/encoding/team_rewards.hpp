#pragma once

#include <optional>
#include <span>

#include "holmgang/engine/game.hpp"

namespace holmgang {

/// Declares the weight of a reward among an encoder's options.
void reward_field(Fields& f, const char* name, double& weight, const char* help);

/// The options for rewards that every game has.
struct TeamRewards {
  double reward_win = 5;
  double team_spirit = 0;

  /// Mixes each seat's own merit with its team's mean, and adds the outcome.
  void apply(const Layout& layout, const std::optional<Ending>& ending, std::span<double> merits) const;
  void fields(Fields& f);
};

}  // namespace holmgang

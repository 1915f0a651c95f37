#pragma once

#include "holmgang/engine/match.hpp"
#include "hosting/programs/programs.hpp"
#include "lab/play/batch.hpp"

namespace holmgang::lab {

/// Plays single fixtures under one set of conditions, from any number of threads.
class FixturePlayer {
 public:
  /// Builds the entrants' programs. Throws InputError for one that cannot be run.
  FixturePlayer(const Registry& registry, Conditions conditions, const std::vector<AgentSpec>& entrants);

  /// The batch's map, with what the game builds from it. Throws InputError if the game cannot be played
  /// there.
  SharedMap prepare_map(const Batch& batch) const;
  /// `heartbeat` is called often, and may throw to abandon the match.
  Outcome play(const Fixture& fixture, const SharedMap& map, const std::function<void()>& heartbeat) const;

 private:
  const Registry& registry_;
  Conditions conditions_;
  Programs programs_;
  SharedMap map_file_;  ///< Null if maps are generated.
};

}  // namespace holmgang::lab

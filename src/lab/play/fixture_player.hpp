#pragma once

#include <chrono>
#include <mutex>

#include "hosting/hosted_match.hpp"
#include "lab/play/batch_map.hpp"

namespace holmgang::lab {

/// Plays single fixtures under one set of conditions, from any number of threads.
class FixturePlayer {
 public:
  /// `programs` has prepared all that fixtures will hold.
  FixturePlayer(const Registry& registry, Conditions conditions, Programs programs)
      : registry_(registry), conditions_(std::move(conditions)), programs_(std::move(programs)) {}

  /// Throws InputError if the game cannot be played there.
  BatchMap prepare_map(const Batch& batch) const { return maps_.map_for(batch); }
  /// A match in which the machine may have killed a program is played again. `heartbeat` is called often, and
  /// may throw to abandon the match.
  Outcome play(const Fixture& fixture, const BatchMap& map, const std::function<void()>& heartbeat) const {
    return play(fixture, map, heartbeat, programs_);
  }
  /// The same with programs that were prepared later.
  Outcome play(const Fixture& fixture, const BatchMap& map, const std::function<void()>& heartbeat,
               const Programs& programs) const;

 private:
  using Time = std::chrono::steady_clock::time_point;

  /// With a recorder, the outcome is detailed.
  Outcome play_out(const Fixture& fixture, Match& match, HostedMatch& hosted,
                   std::optional<ProgramRecorder>& recorder) const;
  /// Whether a program of this match, which began at `start`, is excused for having been killed.
  bool was_disturbed(const Match& match, const HostedMatch& hosted, Time start) const;

  const Registry& registry_;
  Conditions conditions_;
  Programs programs_;
  MapSource maps_{registry_, conditions_};
  mutable std::mutex mutex_;
  mutable std::map<std::string, Time> first_killed_;  ///< By program.
};

}  // namespace holmgang::lab

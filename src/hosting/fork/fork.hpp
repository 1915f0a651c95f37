#pragma once

#include <filesystem>

#include "holmgang/engine/replay.hpp"
#include "hosting/hosted_match.hpp"

namespace holmgang {

/// A fork as a user asks for it.
struct ForkSpec {
  std::filesystem::path file;         ///< The replay or the database. Its programs may lie beside it.
  std::optional<std::int64_t> match;  ///< Which match of the database.
  int tick = 0;
  std::vector<SeatSpec> seats;  ///< Those that change hands.
};

/// The nearest one. Throws InputError for a time outside the replay.
int tick_at(const Replay& replay, double seconds);

/// A moment of a replay, with the agents that play on from it. It can be played any number of times, by
/// several threads at once.
///
/// Its agents start with the replay and are asked on every turn up to that moment, but the recorded orders
/// are played in place of theirs. So each comes to it with the memory and the random stream that it would
/// have had.
class Fork {
 public:
  /// Starts nothing. Throws InputError for an agent that is not to be found, and for seat options under
  /// which the past would have been another.
  Fork(const Registry& registry, Replay replay, const ForkSpec& spec);

  const MatchConfig& config() const { return start_.config(); }
  const ForkOrigin& origin() const { return origin_; }
  /// By seat, those whose `program` is to be prepared.
  const std::vector<AgentSpec>& agents() const { return agents_; }
  /// The seats whose programs only the replay names. It may be a stranger's.
  std::vector<Seat> seats_with_unnamed_programs() const;
  /// False if the recording shows that a team played on after a crash.
  bool crashes_forfeit() const;

  /// The match at the replay's first tick. With `luck`, every random stream is another from the fork on.
  Match start(std::optional<Seed> luck = std::nullopt) const;
  /// Starts the programs of a match from `start`, and plays it up to the fork. `on_tick` follows each tick.
  /// Throws InputError if the replay does not verify.
  void play_past(Match& match, HostedMatch& hosted, const Programs& programs, const MatchHooks& hooks,
                 FaultPolicy policy, std::optional<Seed> luck, const std::function<void()>& on_tick) const;
  /// Tells the recorder of such a match where it came from.
  void mark(Recorder& recorder, std::optional<Seed> luck = std::nullopt) const;
  /// All the fresh luck that such a match gets, with that of earlier forks.
  std::vector<FreshLuck> luck_with(std::optional<Seed> luck) const;

 private:
  class Excuse;

  Match seated_start(const Registry& registry, const ForkSpec& spec);
  void check_options(const Match& recorded, const Match& seated) const;
  /// The seat's faults in the whole of the recording. It has none if it changes hands.
  Faults own_faults(Seat seat) const;

  Replay replay_;
  ForkOrigin origin_;
  std::vector<AgentSpec> agents_;
  std::vector<bool> named_;  ///< By seat, whether the user has named its agent.
  Match start_;
};

/// Whether both are one command line, or lead to one file or folder.
bool is_same_program(const std::string& one, const std::string& other);

}  // namespace holmgang

#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "hosting/programs/programs.hpp"
#include "lab/play/batch.hpp"

namespace holmgang::lab {

/// Gives the next batch, or none when there are no more.
using BatchSource = std::function<std::optional<Batch>()>;
/// Takes an outcome, and says whether more are wanted.
using OutcomeSink = std::function<bool(const Outcome&)>;

/// Plays many matches at once. Where and in what order they are played has no bearing on their results.
class Runner {
 public:
  virtual ~Runner() = default;

  /// Returns when every fixture's outcome has been taken, once each and in any order, or when no more are
  /// wanted; matches under way are then abandoned. Both functions are called on the caller's thread, and
  /// batches are asked for only a little ahead of need. It throws what they throw, and InputError for a
  /// map or a fixture that cannot be played. It may be called again.
  virtual void play(const BatchSource& next, const OutcomeSink& take) = 0;

  /// While `play` waits, it calls this on the caller's thread several times a second. It may throw.
  void set_heartbeat(std::function<void()> heartbeat) { heartbeat_ = std::move(heartbeat); }

 protected:
  const std::function<void()>& heartbeat() const { return heartbeat_; }

 private:
  std::function<void()> heartbeat_ = [] {};
};

/// Plays on `jobs` threads. `programs` has prepared all that fixtures will hold.
std::unique_ptr<Runner> thread_runner(const Registry& registry, const Conditions& conditions,
                                      Programs programs, int jobs);

}  // namespace holmgang::lab

#pragma once

#include <functional>
#include <list>

#include "server/inspector/match_history.hpp"

// What a seat was sent is never stored. Sensors are pure, so the match is brought back and observed again.
namespace holmgang::server {

/// The reply to the request `observation` of web/src/api.ts, for its `seat` and `tick`. Throws InputError.
Value observation_in(const MatchHistory& history, const Value& request);

/// The same for replays. It keeps the few that were used last, and plays each only as far as it is asked.
/// Every call is safe from any thread.
class ReplayObservations {
 public:
  using Loader = std::function<Replay(const std::string& name)>;
  ReplayObservations(const Registry& registry, Loader load) : registry_(registry), load_(std::move(load)) {}

  /// For a replay that a viewer has been sent, since a database's match is slow to rebuild.
  void keep(const std::string& name, const Replay& replay) { add(name, replay); }
  /// With a `team`, other teams' seats are refused. Throws InputError or HttpError.
  Value observation(const Value& request, std::optional<int> team = std::nullopt);

 private:
  struct Kept;

  std::shared_ptr<Kept> add(const std::string& name, const Replay& replay);
  std::shared_ptr<Kept> find(const std::string& name, const std::string& hash);

  const Registry& registry_;
  Loader load_;
  std::mutex mutex_;
  std::list<std::shared_ptr<Kept>> kept_;  ///< The one used last is first.
};

}  // namespace holmgang::server

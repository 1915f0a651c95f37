#pragma once

#include "server/live/live_match.hpp"

namespace holmgang::server {

/// The live matches of one server, and the last few that have finished. Every call is safe from any thread.
class RunningMatches {
 public:
  /// Returns its id. Throws HttpError if too many are being played.
  std::string add(std::unique_ptr<LiveMatch> match);
  /// Returns when all is written. An unknown id is ignored.
  void end(const std::string& id);
  /// Ends them all, as the server stops.
  void clear();

  /// Those being played, each as {id, game, names, people, absent}.
  Value list() const;
  /// Throws InputError.
  std::unique_ptr<Channel> join(const std::string& id, std::optional<Seat> seat, std::function<void()> wake);
  /// Throws InputError or HttpError.
  std::shared_ptr<const MatchHistory> history(const std::string& id) const;

 private:
  /// With the mutex locked. Throws InputError.
  LiveMatch& find(const std::string& id) const;

  mutable std::mutex mutex_;
  int added_ = 0;
  std::deque<std::pair<std::string, std::unique_ptr<LiveMatch>>> matches_;  ///< By id, oldest first.
};

}  // namespace holmgang::server

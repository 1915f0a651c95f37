#pragma once

#include <atomic>
#include <set>
#include <thread>

#include "hosting/hosted_match.hpp"
#include "server/library.hpp"
#include "server/progress.hpp"
#include "server/stream/stream.hpp"
#include "server/venue.hpp"

namespace holmgang::server {

/// What the matches of one server share.
struct Grounds {
  const Registry& registry;
  Library& library;
  Progress progress;
  std::function<MatchHooks()> hooks_for_match;  ///< Called from each match's thread. Their `on_log` is used.
  std::function<void(const std::string&)> announce;  ///< Tells whoever runs the server.
};

/// A match played by the clock, on a thread of its own. However it ends, it is recorded.
class LiveMatch {
 public:
  /// Throws InputError for a bad spec.
  LiveMatch(const Grounds& grounds, const MatchSpec& spec);
  LiveMatch(const LiveMatch&) = delete;
  LiveMatch& operator=(const LiveMatch&) = delete;
  ~LiveMatch();

  const MatchConfig& config() const { return config_; }
  Venue& venue() const { return *venue_; }

 private:
  void run();
  void play(HostedMatch& hosted, Recorder& recorder);
  void await_tick(HostedMatch& hosted, Venue::Clock::time_point& last_tick);
  void answer_queries(Seat seat);
  void pass_on_actions(Seat seat);
  void publish_tick();
  /// The first of each agent.
  void announce_crashes(const HostedMatch& hosted);
  Value keep(const std::string& replay, const MatchResult& result) const;

  const Grounds& grounds_;
  MatchConfig config_;
  std::string replay_file_;
  Programs programs_;
  Match match_;
  Scene scene_{match_.map()};
  std::vector<Seat> people_ = people_in(config_);
  std::shared_ptr<Venue> venue_ = std::make_shared<Venue>(people_);
  std::map<std::optional<Seat>, LiveStream> streams_;
  std::set<std::string> announced_;
  std::atomic<bool> server_stopped_ = false;
  std::thread thread_;
};

}  // namespace holmgang::server

#pragma once

#include <atomic>
#include <set>
#include <thread>

#include "hosting/hosted_match.hpp"
#include "server/career/battle.hpp"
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
  LiveMatch(const Grounds& grounds, Sitting sitting);
  LiveMatch(const LiveMatch&) = delete;
  LiveMatch& operator=(const LiveMatch&) = delete;
  ~LiveMatch();

  const MatchConfig& config() const { return config_; }
  Venue& venue() const { return *venue_; }
  bool belongs_to(const Home& home) const { return battle_ && battle_->home().folder() == home.folder(); }
  /// Returns when all is written.
  void end();

 private:
  LiveMatch(const Grounds& grounds, Match match, const MatchSpec& spec, std::optional<Battle> battle);

  void run();
  void play(HostedMatch& hosted, Recorder& recorder);
  void await_tick(HostedMatch& hosted, Venue::Clock::time_point& last_tick);
  void answer_queries(Seat seat);
  void pass_on_actions(Seat seat);
  void publish_tick();
  /// Viewers are told of every seat, and whoever runs the server of the first of each agent.
  void announce_crashes(const HostedMatch& hosted);
  /// Tells the player, and whoever runs the server, if `work` fails.
  bool keep_or_warn(const char* what, const std::function<void()>& work);
  void save_if_wanted(bool standing);
  /// `recorder` is null if nothing was played.
  Value keep(const Recorder* recorder, const MatchResult& result);

  const Grounds& grounds_;
  MatchConfig config_;
  std::string replay_file_;
  Programs programs_;
  Match match_;
  std::optional<Battle> battle_;
  bool was_standing_ = true;
  Scene scene_{match_.map()};
  std::vector<Seat> people_ = people_in(config_);
  std::shared_ptr<Venue> venue_ = std::make_shared<Venue>(people_, battle_.has_value());
  std::map<std::optional<Seat>, LiveStream> streams_;
  std::set<Seat> crashed_;
  std::set<std::string> announced_;
  std::atomic<bool> server_stopped_ = false;
  std::thread thread_;
};

}  // namespace holmgang::server

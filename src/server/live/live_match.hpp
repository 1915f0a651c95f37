#pragma once

#include <atomic>
#include <thread>

#include "hosting/fork/fork.hpp"
#include "server/live/pacer.hpp"
#include "server/live/person_driver.hpp"
#include "server/live/publisher.hpp"
#include "server/live/replay_keeper.hpp"

namespace holmgang::server {

/// A match played by the clock, on a thread of its own. However it ends, it is recorded.
class LiveMatch {
 public:
  /// `spec` gives the programs and the replay's file, and throws InputError if they are bad. `listener` is
  /// null unless a game's app has started the match. With a `fork`, the match is its start, and the
  /// programs are its own. Its past is streamed at full speed.
  LiveMatch(const Context& context, Match match, const MatchSpec& spec,
            std::unique_ptr<MatchListener> listener, std::optional<Fork> fork = std::nullopt);
  LiveMatch(const LiveMatch&) = delete;
  LiveMatch& operator=(const LiveMatch&) = delete;
  ~LiveMatch();

  const MatchConfig& config() const { return match_.config(); }
  Viewers& viewers() const { return *viewers_; }
  /// Null if people play, from whom it would hide nothing.
  std::shared_ptr<const MatchHistory> history() const { return publisher_.history(); }
  /// Returns when all is written.
  void end();

 private:
  void run();
  Value::Object more_header() const;
  void start(HostedMatch& hosted, Recorder& recorder);
  void play(HostedMatch& hosted, Recorder& recorder);
  void await_tick(HostedMatch& hosted, const Recorder& recorder);
  /// Only with people, whose play no seed can bring back.
  void checkpoint(const Recorder& recorder);
  /// Calls the listener, if there is one. True if that has succeeded.
  bool notify(void (MatchListener::*event)(const Match&));
  /// Writes all that is kept of the match, and returns the `end` message. `recorder` is null if nothing was
  /// played.
  Value conclude(const Recorder* recorder, const MatchResult& result);

  const Context& context_;
  ReplayKeeper replay_;
  Programs programs_;
  Match match_;
  std::unique_ptr<MatchListener> listener_;
  std::optional<Fork> fork_;
  std::vector<Seat> people_ = people_in(config());
  std::shared_ptr<Viewers> viewers_ = std::make_shared<Viewers>(people_, listener_ != nullptr);
  PersonDriver driver_{*viewers_};
  Publisher publisher_{context_, match_, *viewers_, more_header(),
                       fork_ ? fork_->luck_with(std::nullopt) : std::vector<FreshLuck>()};
  Pacer pacer_;
  int kept_tick_ = fork_ ? fork_->origin().tick : match_.tick();
  bool was_paused_ = true;
  std::atomic<bool> server_stopped_ = false;
  std::thread thread_;
};

}  // namespace holmgang::server

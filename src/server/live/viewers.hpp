#pragma once

#include <condition_variable>
#include <deque>
#include <list>
#include <mutex>

#include "server/http/exchange.hpp"
#include "server/live/people.hpp"

namespace holmgang::server {

/// A live match's viewers: what has been streamed to them, and what they have asked for. Every call is
/// safe from any thread. Of each stream the header and the last two stretches are kept, so a viewer may come
/// late, come back, or read slowly.
class Viewers : public std::enable_shared_from_this<Viewers> {
 public:
  /// With `pauses_unattended`, even a match with no people starts paused, and pauses when a viewer leaves.
  Viewers(const std::vector<Seat>& people, bool pauses_unattended);

  /// A seat has one viewer, so it is taken from any other. Throws InputError for a seat that is no person's,
  /// and for spectators while people play.
  std::unique_ptr<Channel> join(std::optional<Seat> seat, std::function<void()> wake);
  /// The people's seats that have no viewer, and for which the match waits.
  std::vector<Seat> absent() const;

  // For the match.

  /// The first line of a stream is its header. One that `starts_a_stretch` must need no other before it.
  void publish(std::optional<Seat> seat, std::string line, bool starts_a_stretch = false);
  /// To those in the seat now, or with none to all.
  void tell(std::optional<Seat> seat, const Value& message);
  /// To all viewers, and to those who come later.
  void report_crash(Seat seat, const std::string& error, const std::string& log);
  /// Tells each person whether their seat is in play.
  void report_activity(const Match& match);
  /// Up to this tick the match is on disk, and `command` opens it.
  void report_checkpoint(int tick, const std::string& command);
  /// Ends every stream with this line.
  void close(const std::string& line);
  void close(const std::function<std::string(std::optional<Seat>)>& line_for);
  bool closed() const;

  /// Sleeps for that long, or until a viewer wants something.
  void wait_for(std::chrono::steady_clock::duration longest);
  /// Game seconds in a second; zero while the match stands, and infinite while the rest is skipped.
  double pace() const;
  Value::List take_actions(Seat seat, bool at_turn);
  /// Each is {id, query}.
  std::deque<Value> take_queries(Seat seat);
  std::optional<WatchRequest> take_watch_request(Seat seat);

  /// Whether a viewer has asked for a save since the last call.
  bool take_save_request();

  void ask_to_end();
  bool asked_to_end() const;

 private:
  class Viewer;
  struct Backlog {
    std::string header;
    Spool earlier, latest;      ///< The two stretches.
    std::uint64_t dropped = 0;  ///< Bytes between the header and them.
  };

  void obey(std::optional<Seat> seat, const Value& message);
  std::string status_line(std::optional<Seat> seat) const;
  void note_change();

  mutable std::mutex mutex_;
  std::condition_variable wanted_;
  std::map<std::optional<Seat>, Backlog> streams_;
  People people_;
  std::list<Viewer*> viewers_;
  Value::List crashes_;
  Value checkpoint_;
  double speed_ = 1;
  bool pauses_unattended_;
  bool paused_;  ///< By a spectator.
  bool visited_ = false;
  bool has_news_ = false;
  bool asked_to_save_ = false;
  bool asked_to_end_ = false;
  bool closed_ = false;
};

}  // namespace holmgang::server

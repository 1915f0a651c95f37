#pragma once

#include <deque>
#include <map>
#include <optional>

#include "holmgang/engine/match.hpp"

namespace holmgang::server {

/// Whose senses a person who has retired is to be shown.
struct WatchRequest {
  int step = 0;               ///< 1 for the next teammate, -1 for the one before, 0 to stay.
  std::vector<Seat> playing;  ///< The people who have not retired.
};

/// The people of a live match: who is there, who has paused, and what they have sent. Use it from one thread
/// at a time.
///
/// A person whose seat is out of play may retire. That is for good: they never act again, so they may be
/// shown what their team senses, and nobody who still plays waits for them.
class People {
 public:
  explicit People(const std::vector<Seat>& seats);

  bool empty() const { return people_.empty(); }
  bool contains(Seat seat) const { return people_.contains(seat); }
  /// Coming and going both pause, so no tick is played before the person's word.
  void set_present(Seat seat, bool present);
  /// Whether any seat has come into play or left it.
  bool note_activity(const Match& match);

  /// Takes a message that only a person may send, or their `pause`. Throws InputError for a malformed one.
  void obey(Seat seat, const std::string& type, const Value& message);
  /// Those who have retired cannot end the match for one who plays.
  bool may_end(Seat seat) const { return !people_.at(seat).retired || playing().empty(); }

  bool awaited() const { return !absent().empty() || !pausing().empty(); }
  /// Those for whom the match waits: because they are not there, or because they have paused.
  std::vector<Seat> absent() const;
  std::vector<Seat> pausing() const;
  /// Whether the rest is to be played at full speed.
  bool skipping() const { return skipping_; }
  /// For this person alone, since a rival may not know who is out: {active, retired, may_skip, skipping}.
  Value status_of(Seat seat) const;

  Value::List take_actions(Seat seat, bool at_turn);
  /// Each is {id, query}.
  std::deque<Value> take_queries(Seat seat);
  /// None until the person has retired.
  std::optional<WatchRequest> take_watch_request(Seat seat);

 private:
  struct Act {
    Value::List actions;
    bool by_turn = false;  ///< Whether it waits for the start of a turn.
  };
  struct Person {
    std::deque<Act> acts;
    std::deque<Value> queries;
    int watch_step = 0;
    bool present = false;
    bool paused = true;
    bool active = true;
    bool retired = false;
  };

  std::vector<Seat> playing() const;

  std::map<Seat, Person> people_;
  bool skipping_ = false;
};

}  // namespace holmgang::server

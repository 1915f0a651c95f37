#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "holmgang/engine/match.hpp"

namespace holmgang {

/// Where a fork came from.
struct ForkOrigin {
  std::string replay;                 ///< The name of the replay or the database, without its folders.
  std::optional<std::int64_t> match;  ///< Which match of the database.
  std::string hash;                   ///< What that match ended with.
  int tick = 0;                       ///< Up to here, the orders are that match's.
  double time = 0;                    ///< The same in seconds.
  std::vector<Seat> seats;            ///< Those that went to other agents.

  void fields(Fields& f);
};

/// Internal. `Match::reseed` was called when the match had come to this tick.
struct FreshLuck {
  int tick = 0;
  Seed seed = 0;

  void fields(Fields& f);
};

/// Records a match from its present tick, in a few megabytes of memory however long it lasts. Call `record`
/// after each step.
class Recorder {
 public:
  /// A match that is under way must be one that `Match::save` can save.
  explicit Recorder(Match& match);
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;
  ~Recorder();

  void record();
  /// The content of a `.hreplay` file, for the match so far.
  std::string bytes() const;
  /// Writes the same without holding it in memory. An old file stays whole if this fails.
  void save(const std::filesystem::path& path) const;

  /// Internal.
  void mark_as_fork(ForkOrigin origin, std::vector<FreshLuck> luck);

 private:
  struct Tracks;
  Match& match_;
  std::unique_ptr<Tracks> tracks_;
};

enum class JournalKind : std::uint8_t { print, refused, timeout, crash, dropped };
constexpr auto names_of(JournalKind /*unused*/) {
  return std::array{"print", "refused", "timeout", "crash", "dropped"};
}

/// A line that a seat's program printed, one of the seat's faults, or a notice that some were not kept.
struct JournalEntry {
  int tick = 0;  ///< The one that the seat was deciding on.
  Seat seat = 0;
  JournalKind kind = JournalKind::print;
  std::string text;        ///< The line, or the reason.
  Value order;             ///< The one that was refused. Null for a line that was no message.
  std::string traceback;   ///< Of a crash, if the program wrote one.
  std::int64_t count = 0;  ///< How many were dropped.

  void fields(Fields& f);
};

/// What a seat was sent in each turn. A built-in agent has neither, since it reads what it likes.
struct Senses {
  std::optional<Sensors> sensors;
  Value encoder;  ///< Its options, if the seat got an encoding in place of the observation. Otherwise null.

  void fields(Fields& f);
};

/// One tick of a replay.
struct Moment {
  int tick = 0;
  Value orders;  ///< A list for each seat: what it ordered on the tick before, leading here.
  Value events;  ///< What happened on the way here, as `Match::events` gives it.
  Value frame;
  Value agent_states;  ///< By seat.
  Value drawings;      ///< A list for each seat, drawn when the orders were given. Empty if nobody drew.
  Value discoveries;   ///< A list for each seat of the hidden objects that it first saw. Empty if none did.
  /// The entries of the tick before, by seat. The last moment also has its own.
  std::vector<JournalEntry> journal;
  Value thinking = Value::List{};  ///< By seat, the seconds that a program took for its orders. May be empty.
};

struct SpooledReplay;  ///< Internal.

/// A recorded match. It carries its own schemas, so reading it needs neither its game nor a simulation.
/// Damage throws InputError naming the cause.
class Replay {
 public:
  static Replay decode(std::string_view bytes);
  static Replay load(const std::filesystem::path& path);

  const MatchConfig& config() const;
  const MatchResult& result() const;
  const SharedMap& map() const { return map_; }
  const Value& scenery() const;
  /// None unless it is a fork.
  const std::optional<ForkOrigin>& origin() const;
  /// Whether players knew only those of the map's objects that they had seen.
  bool hides_objects() const;
  /// Above 0 if the recording began in the middle of its match, as after loading a save.
  int first_tick() const;
  int last_tick() const;
  /// What the seats printed, and their faults, in order of tick and then of seat.
  std::vector<JournalEntry> journal() const;
  /// The CPU time that a program took for the turn that starts on this tick, if it had that turn.
  std::optional<double> thinking_seconds(Seat seat, int tick) const;
  Senses senses(Seat seat) const;

  /// From the first tick to the last.
  void for_each_moment(const std::function<void(const Moment&)>& visit) const;

  /// Plays the recorded actions again. Says where the match first departs from the recording, if it does.
  std::optional<std::string> find_divergence(const Registry& registry) const;

  /// Internal.
  const SpooledReplay& stored() const { return *stored_; }

 private:
  explicit Replay(const std::function<std::string_view()>& next_block);

  std::shared_ptr<const SpooledReplay> stored_;
  SharedMap map_;
};

}  // namespace holmgang

#pragma once

#include <string>
#include <vector>

#include "core/binary.hpp"
#include "engine/replay/seat_journal.hpp"
#include "engine/replay/spooled_fields.hpp"
#include "holmgang/engine/replay.hpp"

namespace holmgang {

inline constexpr Format replay_format{"replay", 3, std::size_t{16} << 30U};

/// How many forks with fresh luck may lie behind one replay.
inline constexpr std::size_t most_fresh_luck = 1000;

/// One value for each tick, all of one type.
struct Track {
  std::string schema;
  std::string data;
  bool changes_only = false;

  void fields(Fields& f);
};

/// A replay as its file holds it.
struct StoredReplay {
  MatchConfig config;
  MatchResult result;
  std::string map;
  Value scenery = Value::Object{};
  int last_tick = 0;
  Track orders, events, frames, agent_states, drawings, discoveries;
  bool objects_hidden = false;
  int ticks_per_hash = 50;
  std::vector<std::uint64_t> hashes;  ///< From the first tick.
  // Version 1 has neither of these, and starts at tick 0.
  int first_tick = 0;
  std::string start;  ///< If that is above 0, the match then: saved without its map and its agents.
  std::vector<StoredJournal> journals;  ///< By seat. Versions 1 and 2 have none.
  std::optional<ForkOrigin> origin;
  std::vector<FreshLuck> luck;  ///< Of this fork and of those that it came from, oldest first.

  void fields(Fields& f);
};

/// A replay in memory. The data of its tracks is in spools.
struct SpooledReplay : StoredReplay {
  SpooledReplay();

  SpooledFields spools;

  Spool& data_of(Track StoredReplay::* track);
  const Spool& data_of(Track StoredReplay::* track) const;
};

/// Encodes a track, value by value.
class TrackWriter {
 public:
  explicit TrackWriter(bool changes_only) : track_{.changes_only = changes_only} {}

  /// The track with the data of this value alone.
  const Track& next(ConstRef value);

 private:
  Track track_;
  History history_;
};

/// What a replay holds as the events of the match's present tick. One that starts later than its match lacks
/// those that led to its start, as a save does.
const Track& next_events(TrackWriter& writer, const Match& match, int first_tick);

/// The spool must outlive these.
std::function<std::string()> blocks_of(const Spool& data, std::uint64_t offset = 0);
ByteReader reader_of(const Spool& data);

class TrackReader {
 public:
  TrackReader(const Track& track, const Spool& data);

  Value next();
  bool at_end() const { return in_.at_end(); }

 private:
  Schema schema_;
  ByteReader in_;
  bool changes_only_;
  History history_;
};

}  // namespace holmgang

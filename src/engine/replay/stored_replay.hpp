#pragma once

#include <string>
#include <vector>

#include "core/binary.hpp"
#include "core/container.hpp"
#include "core/limits.hpp"
#include "engine/replay/discoveries.hpp"

namespace holmgang {

inline constexpr Format replay_format{"replay", 1, limits::unpacked_bytes};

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
  std::vector<std::uint64_t> hashes;  ///< From tick 0.

  void fields(Fields& f);
};

/// Builds the tracks and hashes of a match, tick by tick.
class TrackWriter {
 public:
  explicit TrackWriter(int ticks_per_hash);

  /// Adds the match's present tick.
  void add(Match& match);
  /// The costly part of a tick, which a check of the replay can do without.
  void add_discoveries(const Match& match);
  const StoredReplay& written() const { return replay_; }

 private:
  StoredReplay replay_;
  History frames_, agent_states_;
  std::vector<std::string> states_;
  Discoveries discoveries_;
};

class TrackReader {
 public:
  explicit TrackReader(const Track& track);

  Value next();
  bool at_end() const { return in_.at_end(); }

 private:
  Schema schema_;
  ByteReader in_;
  bool changes_only_;
  History history_;
};

}  // namespace holmgang

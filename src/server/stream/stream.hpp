#pragma once

#include "core/schema.hpp"
#include "engine/replay/discoveries.hpp"
#include "engine/replay/seat_journal.hpp"
#include "engine/replay/spool.hpp"
#include "holmgang/app.hpp"
#include "holmgang/engine/replay.hpp"
#include "server/stream/disclosure.hpp"
#include "server/stream/patch.hpp"
#include "server/stream/scene.hpp"

// The lines that the browser plays, whether a match is live or recorded; web/README.md has the format.
namespace holmgang::server {

/// Line by line. Throws InputError for a damaged replay.
void write_stream(const Registry& registry, const Replay& replay, const Disclosure& disclosure,
                  const ByteSink& sink);

/// Writes a running match for one person's seat, or for spectators.
class LiveStream {
 public:
  /// The game, the match and the scene must outlive it.
  LiveStream(const GameEntry& game, Match& match, const Scene& scene, std::optional<Seat> seat);

  /// `more` are the keys that a game's app adds.
  std::string header(Value::Object more) const;
  /// From now on a person's stream holds what a teammate in play senses. A `step` of 1 or -1 goes to the next
  /// or to the one before. If any teammates are `preferred`, it keeps to them.
  void watch_team(int step, const std::vector<Seat>& preferred);
  /// For the match's present tick. Call it once on each.
  std::string tick();
  /// Whether the present tick's line stands on its own, so that a viewer needs none before it.
  bool starts_a_stretch() const;
  const Disclosure& disclosure() const { return disclosure_; }

 private:
  Value rounded_frame();
  Value agent_states() const;

  const GameEntry& game_;
  Match& match_;
  const Scene& scene_;
  std::optional<Seat> seat_;
  std::optional<Seat> watched_ = seat_;  ///< Whose senses it holds.
  Disclosure disclosure_;
  JournalCursor journal_;
  Schema frame_schema_;
  Discoveries discoveries_;
  std::set<int> objects_sent_;  ///< Teammates discover the same ones.
  Patcher frames_, states_, observations_;
};

}  // namespace holmgang::server

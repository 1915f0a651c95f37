#include "engine/replay/discoveries.hpp"
#include "engine/replay/stored_replay.hpp"
#include "engine/saved_match.hpp"
#include "holmgang/core/files.hpp"
#include "holmgang/engine/replay.hpp"

namespace holmgang {

struct Recorder::Tracks {
  SpooledReplay replay;
  TrackWriter orders{false}, events{false}, frames{true}, agent_states{true}, drawings{false},
      discoveries{false};
  std::vector<std::string> states;
  Discoveries discovered;

  void append(Track StoredReplay::* track, const Track& next) {
    if ((replay.*track).schema.empty()) replay.*track = {next.schema, "", next.changes_only};
    replay.data_of(track).append(next.data);
  }

  void add_tick(Match& match) {
    states.resize(match.layout().seats());
    for (Seat seat = 0; seat < match.layout().seats(); ++seat) states[seat] = match.agent_state(seat);
    replay.last_tick = match.tick();
    append(&StoredReplay::orders, orders.next(match.last_orders()));
    append(&StoredReplay::events, next_events(events, match, replay.first_tick));
    append(&StoredReplay::frames, frames.next(match.frame()));
    append(&StoredReplay::agent_states, agent_states.next(ref_to(states)));
    append(&StoredReplay::drawings, drawings.next(ref_to(match.last_drawings())));
    append(&StoredReplay::discoveries, discoveries.next(ref_to(discovered.of_all(match))));
    if ((match.tick() - replay.first_tick) % replay.ticks_per_hash == 0)
      replay.hashes.push_back(match.hash());
  }

  void write(const Match& match, const ByteSink& file) const {
    if (match.tick() != replay.last_tick) throw std::logic_error("call Recorder::record after every step");
    StoredReplay stored = static_cast<const StoredReplay&>(replay);
    stored.config = match.config();
    stored.result = match.result();
    stored.map = encode_map(*match.map());
    stored.scenery = match.scenery();
    stored.objects_hidden = match.hides_objects();
    for (const StoredJournal* journal : journals_of(match)) {
      std::erase_if(stored.journals.emplace_back(*journal).entries,
                    [&](const JournalEntry& entry) { return entry.tick < replay.first_tick; });
    }
    seal(replay_format, ref_to(stored), replay.spools, file);
  }
};

Recorder::Recorder(Match& match) : match_(match), tracks_(std::make_unique<Tracks>()) {
  match.keep_journal();
  tracks_->replay.first_tick = match.tick();
  if (match.tick() > 0) tracks_->replay.start = without_agents_and_orders(match.save_without_map());
  tracks_->add_tick(match);
}

Recorder::~Recorder() = default;

void Recorder::mark_as_fork(ForkOrigin origin, std::vector<FreshLuck> luck) {
  tracks_->replay.origin = std::move(origin);
  tracks_->replay.luck = std::move(luck);
}

void Recorder::record() {
  const int recorded = tracks_->replay.last_tick;
  if (match_.tick() == recorded) return;
  if (match_.tick() != recorded + 1) throw std::logic_error("call Recorder::record after every step");
  tracks_->add_tick(match_);
}

std::string Recorder::bytes() const {
  Spool file;  // A string that grew would at times take three times the room.
  tracks_->write(match_, [&](std::string_view piece) { file.append(piece); });
  std::string bytes;
  bytes.reserve(file.size());
  file.copy_to([&](std::string_view piece) { bytes += piece; });
  return bytes;
}

void Recorder::save(const std::filesystem::path& path) const {
  SafeFile file(path);
  tracks_->write(match_, [&](std::string_view piece) { file.write(piece); });
  file.commit();
}

}  // namespace holmgang

#include "engine/replay/stored_replay.hpp"
#include "holmgang/engine/replay.hpp"

namespace holmgang {

struct Recorder::Tracks {
  TrackWriter writer{StoredReplay().ticks_per_hash};
};

Recorder::Recorder(Match& match) : match_(match), tracks_(std::make_unique<Tracks>()) {
  if (match.tick() != 0) throw std::logic_error("a recording must start with its match");
  tracks_->writer.add(match);
  tracks_->writer.add_discoveries(match);
}

Recorder::~Recorder() = default;

void Recorder::record() {
  const int recorded = tracks_->writer.written().last_tick;
  if (match_.tick() == recorded) return;
  if (match_.tick() != recorded + 1) throw std::logic_error("call Recorder::record after every step");
  tracks_->writer.add(match_);
  tracks_->writer.add_discoveries(match_);
}

std::string Recorder::bytes() const {
  StoredReplay replay = tracks_->writer.written();
  if (match_.tick() != replay.last_tick) throw std::logic_error("call Recorder::record after every step");
  replay.config = match_.config();
  replay.result = match_.result();
  replay.map = encode_map(*match_.map());
  replay.scenery = match_.scenery();
  return seal(replay_format, ref_to(replay));
}

}  // namespace holmgang

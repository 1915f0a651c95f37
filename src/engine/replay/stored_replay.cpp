#include "engine/replay/stored_replay.hpp"

namespace holmgang {
namespace {

void append(Track& track, ConstRef value, History* history = nullptr) {
  if (track.schema.empty()) track = {schema_text(*value.type), "", history != nullptr};
  encode(value, track.data, history);
}

}  // namespace

void Track::fields(Fields& f) {
  f("schema", schema);
  f("data", data);
  f("changes_only", changes_only);
}

void StoredReplay::fields(Fields& f) {
  f("config", config);
  f("result", result);
  f("map", map);
  f("scenery", scenery);
  f("last_tick", last_tick).range(0, 1e9);
  f("orders", orders);
  f("events", events);
  f("frames", frames);
  f("agent_states", agent_states);
  f("drawings", drawings);
  f("discoveries", discoveries);
  f("objects_hidden", objects_hidden);
  f("ticks_per_hash", ticks_per_hash).range(1, 1e9);
  f("hashes", hashes);
}

TrackWriter::TrackWriter(int ticks_per_hash) { replay_.ticks_per_hash = ticks_per_hash; }

void TrackWriter::add(Match& match) {
  states_.resize(match.layout().seats());
  for (Seat seat = 0; seat < match.layout().seats(); ++seat) states_[seat] = match.agent_state(seat);
  replay_.last_tick = match.tick();
  append(replay_.orders, match.last_orders());
  append(replay_.events, match.last_events());
  append(replay_.frames, match.frame(), &frames_);
  append(replay_.agent_states, ref_to(states_), &agent_states_);
  append(replay_.drawings, ref_to(match.last_drawings()));
  if (match.tick() % replay_.ticks_per_hash == 0) replay_.hashes.push_back(match.hash());
}

void TrackWriter::add_discoveries(const Match& match) {
  replay_.objects_hidden = match.hides_objects();
  append(replay_.discoveries, ref_to(discoveries_.of_all(match)));
}

TrackReader::TrackReader(const Track& track)
    : schema_(parse_schema(track.schema)), in_(track.data), changes_only_(track.changes_only) {}

Value TrackReader::next() { return decode(schema_, in_, changes_only_ ? &history_ : nullptr); }

}  // namespace holmgang

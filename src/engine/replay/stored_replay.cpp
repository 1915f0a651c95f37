#include "engine/replay/stored_replay.hpp"

#include <algorithm>
#include <array>

namespace holmgang {
namespace {

using TrackPath = std::pair<Track StoredReplay::*, const char*>;
constexpr std::array track_paths{TrackPath{&StoredReplay::orders, "orders.data"},
                                 TrackPath{&StoredReplay::events, "events.data"},
                                 TrackPath{&StoredReplay::frames, "frames.data"},
                                 TrackPath{&StoredReplay::agent_states, "agent_states.data"},
                                 TrackPath{&StoredReplay::drawings, "drawings.data"},
                                 TrackPath{&StoredReplay::discoveries, "discoveries.data"}};

const char* path_of(Track StoredReplay::* track) {
  return std::ranges::find(track_paths, track, &TrackPath::first)->second;
}

}  // namespace

void ForkOrigin::fields(Fields& f) {
  f("replay", replay);
  f("match", match);
  f("hash", hash);
  f("tick", tick).range(0, 1e9);
  f("time", time).range(0, 1e9);
  f("seats", seats).range(0, 99);
}

void FreshLuck::fields(Fields& f) {
  f("tick", tick).range(0, 1e9);
  f("seed", seed).range(0, max_seed);
}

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
  f("first_tick", first_tick).range(0, 1e9);
  f("start", start);
  f("journals", journals);
  f.added("origin", origin);
  f.added("luck", luck).at_most(most_fresh_luck);
}

SpooledReplay::SpooledReplay() {
  for (const auto& [track, path] : track_paths) spools[path];
}

Spool& SpooledReplay::data_of(Track StoredReplay::* track) { return spools.at(path_of(track)); }
const Spool& SpooledReplay::data_of(Track StoredReplay::* track) const { return spools.at(path_of(track)); }

const Track& TrackWriter::next(ConstRef value) {
  if (track_.schema.empty()) track_.schema = schema_text(*value.type);
  track_.data.clear();
  encode(value, track_.data, track_.changes_only ? &history_ : nullptr);
  return track_;
}

const Track& next_events(TrackWriter& writer, const Match& match, int first_tick) {
  const ConstRef events = match.last_events();
  if (first_tick == 0 || match.tick() != first_tick) return writer.next(events);
  const Instance none(*events.type);
  return writer.next(none.ref());
}

std::function<std::string()> blocks_of(const Spool& data, std::uint64_t offset) {
  return [&data, offset]() mutable {
    std::string block = data.read(offset);
    offset += block.size();
    return block;
  };
}

ByteReader reader_of(const Spool& data) { return {data.size(), blocks_of(data)}; }

TrackReader::TrackReader(const Track& track, const Spool& data)
    : schema_(parse_schema(track.schema)), in_(reader_of(data)), changes_only_(track.changes_only) {}

Value TrackReader::next() { return decode(schema_, in_, changes_only_ ? &history_ : nullptr); }

}  // namespace holmgang

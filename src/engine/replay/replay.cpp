#include "holmgang/engine/replay.hpp"

#include "core/files.hpp"
#include "engine/replay/stored_replay.hpp"

namespace holmgang {

Replay Replay::decode(std::string_view bytes) {
  auto stored = std::make_shared<StoredReplay>();
  unseal(replay_format, bytes, ref_to(*stored));
  Replay replay;
  with_place("the replay is corrupt", [&] {
    if (const auto fault = find_invalid(ref_to(*stored))) throw InputError(*fault);
    stored->config.check();
    if (std::ssize(stored->hashes) != stored->last_tick / stored->ticks_per_hash + 1) {
      throw InputError("its hashes do not match its length");
    }
    replay.map_ = decode_map(stored->map);
  });
  replay.stored_ = std::move(stored);
  return replay;
}

Replay Replay::load(const std::filesystem::path& path) {
  const std::string bytes = read_file(path, replay_format.most_bytes);
  return with_place(path.string(), [&] { return decode(bytes); });
}

const MatchConfig& Replay::config() const { return stored_->config; }
const MatchResult& Replay::result() const { return stored_->result; }
const Value& Replay::scenery() const { return stored_->scenery; }
bool Replay::hides_objects() const { return stored_->objects_hidden; }
int Replay::last_tick() const { return stored_->last_tick; }

void Replay::for_each_moment(const std::function<void(const Moment&)>& visit) const {
  const std::string corrupt = "the replay is corrupt";
  const auto open = [&](const Track& track) {
    return with_place(corrupt, [&] { return TrackReader(track); });
  };
  TrackReader orders = open(stored_->orders);
  TrackReader events = open(stored_->events);
  TrackReader frames = open(stored_->frames);
  TrackReader states = open(stored_->agent_states);
  TrackReader drawings = open(stored_->drawings);
  TrackReader discoveries = open(stored_->discoveries);
  for (int tick = 0; tick <= stored_->last_tick; ++tick) {
    visit(with_place(corrupt, [&] {
      Moment moment{tick,          orders.next(),   events.next(),     frames.next(),
                    states.next(), drawings.next(), discoveries.next()};
      if (moment.orders.list().size() != config().seats.size())
        throw InputError("its orders do not match its seats");
      return moment;
    }));
  }
  if (!orders.at_end() || !events.at_end() || !frames.at_end() || !states.at_end() || !drawings.at_end() ||
      !discoveries.at_end()) {
    throw InputError(corrupt + ": there is data after its last tick");
  }
}

}  // namespace holmgang

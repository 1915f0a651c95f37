#include "holmgang/engine/replay.hpp"

#include "core/files.hpp"
#include "engine/replay/stored_replay.hpp"

namespace holmgang {
namespace {

/// Readers of a result look its teams and seats up in the layout.
bool result_fits(const MatchResult& result, const Layout& layout) {
  std::vector<int> team_of_seat(layout.team_of_seat.size(), -1);
  for (int team = 0; team < std::ssize(result.teams); ++team) {
    for (const PlayerResult& player : result.teams[team].players) {
      if (player.seat < 0 || player.seat >= layout.seats() || team_of_seat[player.seat] != -1) return false;
      team_of_seat[player.seat] = team;
    }
  }
  const int winner = result.winner.value_or(0);
  return result.teams.size() == layout.teams.size() && team_of_seat == layout.team_of_seat && winner >= 0 &&
         winner < std::ssize(result.teams);
}

}  // namespace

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
    if (!result_fits(stored->result, stored->config.layout))
      throw InputError("its result does not match its seats");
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

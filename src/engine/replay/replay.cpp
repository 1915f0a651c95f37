#include "holmgang/engine/replay.hpp"

#include <cerrno>
#include <fstream>
#include <system_error>
#include <utility>

#include "engine/records.hpp"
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

bool journals_fit(const StoredReplay& stored) {
  for (Seat seat = 0; seat < std::ssize(stored.journals); ++seat) {
    int tick = stored.first_tick;
    for (const JournalEntry& entry : stored.journals[seat].entries) {
      if (entry.seat != seat || entry.tick < std::exchange(tick, entry.tick) || tick > stored.last_tick)
        return false;
    }
  }
  return stored.journals.size() == stored.config.seats.size();
}

std::vector<const StoredJournal*> journals_in(const StoredReplay& stored) {
  std::vector<const StoredJournal*> journals;
  journals.reserve(stored.journals.size());
  for (const StoredJournal& journal : stored.journals) journals.push_back(&journal);
  return journals;
}

}  // namespace

Replay::Replay(const ByteSource& next_block) {
  auto spooled = std::make_shared<SpooledReplay>();
  StoredReplay& stored = *spooled;
  unseal(replay_format, next_block, ref_to(stored), spooled->spools);
  with_place("the replay is corrupt", [&] {
    if (const auto fault = find_invalid(ref_to(stored))) throw InputError(*fault);
    stored.config.check();
    const int ticks = stored.last_tick - stored.first_tick;
    if (ticks < 0 || std::ssize(stored.hashes) != ticks / stored.ticks_per_hash + 1)
      throw InputError("its hashes do not match its length");
    if (stored.start.empty() != (stored.first_tick == 0))
      throw InputError("its start does not match its first tick");
    if (!result_fits(stored.result, stored.config.layout))
      throw InputError("its result does not match its seats");
    if (stored.journals.empty()) stored.journals.resize(stored.config.seats.size());
    if (!journals_fit(stored)) throw InputError("its journal does not match its seats and its length");
    map_ = decode_map(std::exchange(stored.map, ""));
  });
  stored_ = std::move(spooled);
}

Replay Replay::decode(std::string_view bytes) {
  return Replay([&] { return std::exchange(bytes, {}); });
}

Replay Replay::load(const std::filesystem::path& path) {
  return with_place(path.string(), [&] {
    const auto refuse = [] { throw InputError(std::generic_category().message(errno)); };
    std::ifstream file(path, std::ios::binary);
    if (!file) refuse();
    std::string block(std::size_t{64} << 10U, '\0');
    return Replay([&] {
      if (file.read(block.data(), std::ssize(block)).bad()) refuse();
      return std::string_view(block).substr(0, file.gcount());
    });
  });
}

const MatchConfig& Replay::config() const { return stored_->config; }
const MatchResult& Replay::result() const { return stored_->result; }
const Value& Replay::scenery() const { return stored_->scenery; }
const std::optional<ForkOrigin>& Replay::origin() const { return stored_->origin; }
bool Replay::hides_objects() const { return stored_->objects_hidden; }
int Replay::first_tick() const { return stored_->first_tick; }
int Replay::last_tick() const { return stored_->last_tick; }

std::vector<JournalEntry> Replay::journal() const {
  return JournalCursor().take_before(last_tick() + 1, journals_in(*stored_));
}

std::optional<double> Replay::thinking_seconds(Seat seat, int tick) const {
  return stored_->journals.at(seat).thinking_seconds(config().layout, tick);
}

Senses Replay::senses(Seat seat) const { return stored_->journals.at(seat).senses; }

void Replay::for_each_moment(const std::function<void(const Moment&)>& visit) const {
  const std::string corrupt = "the replay is corrupt";
  const auto open = [&](Track StoredReplay::* track) {
    return with_place(corrupt, [&] { return TrackReader((*stored_).*track, stored_->data_of(track)); });
  };
  TrackReader orders = open(&StoredReplay::orders);
  TrackReader events = open(&StoredReplay::events);
  TrackReader frames = open(&StoredReplay::frames);
  TrackReader states = open(&StoredReplay::agent_states);
  TrackReader drawings = open(&StoredReplay::drawings);
  TrackReader discoveries = open(&StoredReplay::discoveries);
  const std::vector<const StoredJournal*> journals = journals_in(*stored_);
  JournalCursor cursor;
  for (int tick = first_tick(); tick <= stored_->last_tick; ++tick) {
    visit(with_place(corrupt, [&] {
      Moment moment{tick,
                    orders.next(),
                    with_time(events.next(), config().layout.seconds(tick)),
                    frames.next(),
                    states.next(),
                    drawings.next(),
                    discoveries.next(),
                    cursor.take_before(tick == last_tick() ? tick + 1 : tick, journals),
                    thinking_at(config().layout, tick - 1, journals)};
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

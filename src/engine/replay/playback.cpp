#include "engine/replay/playback.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/replay/stored_replay.hpp"
#include "holmgang/engine/registry.hpp"

namespace holmgang {
namespace {

constexpr const char* corrupt_replay = "the replay is corrupt";

Match first_match(const Registry& registry, const StoredReplay& recorded, const SharedMap& map) {
  MatchConfig config = recorded.config;
  for (SeatConfig& seat : config.seats) seat.agent.clear();
  if (recorded.start.empty()) return {registry, std::move(config), map};
  return with_place(corrupt_replay, [&] {
    Match match = Match::load(registry, recorded.start, map);
    if (match.tick() != recorded.first_tick || to_value(ref_to(match.config())) != to_value(ref_to(config)))
      throw InputError("its start is of another match");
    return match;
  });
}

}  // namespace

Playback::Playback(Replay replay)
    : replay_(std::move(replay)),
      schema_(with_place(corrupt_replay, [&] { return parse_schema(replay_.stored().orders.schema); })) {}

std::optional<std::string> Playback::find_other_rules(const Registry& registry) const {
  const MatchConfig& config = replay_.config();
  const int present = registry.game(config.game).rules_version;
  if (present == config.rules_version) return std::nullopt;
  return fmt::format("it was played under version {} of the rules, and this Holmgang has version {}",
                     config.rules_version, present);
}

std::string Playback::placed(int tick, const std::string& departure) const {
  return fmt::format("at {} s (tick {}) {}", replay_.config().layout.seconds(tick), tick, departure);
}

Match Playback::start(const Registry& registry) const {
  if (const auto reason = find_other_rules(registry)) throw InputError(*reason);
  Match match = first_match(registry, replay_.stored(), replay_.map());
  repeat_luck(match);
  return match;
}

void Playback::step(Match& match) {
  const int tick = match.tick() + 1;
  require(tick, give_orders(match));
  match.advance();
  require(tick, arrive(match));
}

void Playback::require(int tick, const std::optional<std::string>& departure) const {
  if (departure) throw InputError("the replay does not verify: " + placed(tick, *departure));
}

Value Playback::orders_leading_to(int tick) {
  if (tick <= replay_.first_tick() || tick > replay_.last_tick())
    throw std::out_of_range(fmt::format("the replay has no orders for tick {}", tick - 1));
  const Spool& data = replay_.stored().data_of(&StoredReplay::orders);
  const auto wanted = static_cast<std::size_t>(tick - replay_.first_tick());
  if (const std::size_t nearest = std::min(wanted, offsets_.size() - 1); !reader_ || next_ != nearest) {
    next_ = nearest;
    reader_ = std::make_unique<ByteReader>(data.size() - offsets_[next_], blocks_of(data, offsets_[next_]));
  }
  // A reader that has thrown is in the middle of a value, so it is given back only after the last.
  std::unique_ptr<ByteReader> reader = std::move(reader_);
  Value orders;
  while (next_ <= wanted) {
    orders = decode(schema_, *reader, nullptr);
    if (++next_ == offsets_.size()) offsets_.push_back(data.size() - reader->remaining());
  }
  reader_ = std::move(reader);
  if (orders.list().size() != replay_.config().seats.size())
    throw InputError("its orders do not match its seats");
  return orders;
}

std::optional<std::string> Playback::give_orders(Match& match) {
  if (match.over()) return "the match is over, but the recording goes on";
  const Value orders = with_place(corrupt_replay, [&] { return orders_leading_to(match.tick() + 1); });
  for (Seat seat = 0; seat < match.layout().seats(); ++seat) {
    match.withdraw(seat);
    for (const Value& action : orders.list()[seat].list()) {
      const Verdict verdict = match.submit(seat, action);
      if (!verdict) return fmt::format("an action of seat {} is refused: {}", seat, verdict.reason());
    }
  }
  return std::nullopt;
}

void Playback::repeat_luck(Match& match) const {
  for (const FreshLuck& luck : replay_.stored().luck) {
    if (luck.tick == match.tick()) match.reseed(luck.seed);
  }
}

std::optional<std::string> Playback::arrive(Match& match) const {
  repeat_luck(match);
  const StoredReplay& recorded = replay_.stored();
  const int ticks = match.tick() - recorded.first_tick;
  if (ticks % recorded.ticks_per_hash == 0 &&
      match.hash() != recorded.hashes.at(ticks / recorded.ticks_per_hash))
    return "the state's hash differs";
  return std::nullopt;
}

}  // namespace holmgang

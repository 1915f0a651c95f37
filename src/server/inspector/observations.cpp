#include "server/inspector/observations.hpp"

#include <algorithm>

#include "engine/replay/playback.hpp"
#include "engine/replay/stored_replay.hpp"
#include "holmgang/app/messages.hpp"
#include "hosting/protocol/json_writer.hpp"

namespace holmgang::server {
namespace {

int tick_in(const Value& request) {
  return static_cast<int>(whole_number_in(request, "tick", 0, 1'000'000'000));
}

Seat seat_asked_for(const Value& request, const Layout& layout) {
  return static_cast<Seat>(whole_number_in(request, "seat", 0, layout.seats() - 1));
}

/// Nested so that a feature's path is its name, as in `enemy[2].distance`.
Value named_features(const Encoding& encoding, std::span<const float> numbers) {
  Value groups = Value::Object{};
  auto number = numbers.begin();
  for (const FeatureGroup& group : encoding.observation) {
    Value::List copies(group.count, Value::Object{});
    for (Value& copy : copies) {
      for (const Feature& feature : group.features) copy.set(feature.name, *number++);
    }
    groups.set(group.name, group.count == 1 ? copies.front() : Value(copies));
  }
  return groups;
}

Value named_mask(const Encoding& encoding, std::span<const std::uint8_t> mask) {
  Value parts = Value::Object{};
  auto offered = mask.begin();
  for (const ActionPart& part : encoding.actions) {
    Value choices = Value::Object{};
    for (const std::string& choice : part.choices) choices.set(choice, *offered++ != 0);
    parts.set(part.name, std::move(choices));
  }
  return parts;
}

std::string named_step(Match& match, Seat seat, const Encoder& encoder) {
  const Encoding& encoding = encoder.encoding();
  std::vector<float> numbers(encoding.observation_size());
  std::vector<std::uint8_t> mask(encoding.mask_size());
  match.encode(encoder, seat, numbers, mask);
  return to_json(
      Value::Object{{"features", named_features(encoding, numbers)}, {"mask", named_mask(encoding, mask)}});
}

}  // namespace

Value observation_in(const MatchHistory& history, const Value& request) {
  Match match = history.at(tick_in(request));
  const Seat seat = seat_asked_for(request, match.layout());
  const auto [sensors, options] = history.senses(seat);
  std::string json;
  if (options.is_null()) {
    append_json(match.observe(seat, sensors.value_or(Sensors::all)), json);
  } else {
    const auto encoder = match.encoder(settings_of(options, "options"));
    const int ticks_per_step = match.layout().ticks_per_turn * encoder->encoding().turns_per_step;
    if (!match.at_step(*encoder)) match = history.at(match.tick() - match.tick() % ticks_per_step);
    json = named_step(match, seat, *encoder);
  }
  return Value::Object{{"tick", match.tick()},
                       {"json", json},
                       {"encoded", !options.is_null()},
                       {"active", match.active(seat)},
                       {"sensors_known", sensors || !options.is_null()}};
}

struct ReplayObservations::Kept {
  Kept(std::string own_name, Replay own) : name(std::move(own_name)), replay(std::move(own)) {}

  /// Goes on to the next stored hash, which vouches for the ticks before it. So a replay that departs from
  /// its recording throws, and never shows what was not sensed.
  void play_past(const Registry& registry, int tick) {
    const std::scoped_lock lock(mutex);
    if (!match) start(registry);
    const int spacing = replay.stored().ticks_per_hash;
    const int last = std::min(replay.last_tick(), tick + spacing - (tick - replay.first_tick()) % spacing);
    if (last <= vouched_tick) return;
    if (!departure.empty()) throw InputError(departure);
    try {
      while (match->tick() < last) {
        playback->step(*match);
        history.record(*match);
        if ((match->tick() - replay.first_tick()) % spacing == 0) vouched_tick = match->tick();
      }
    } catch (const InputError& error) {
      departure = error.what();
      throw;
    }
  }

  void start(const Registry& registry) {
    playback = std::make_unique<Playback>(replay);
    match = std::make_unique<Match>(playback->start(registry));
    history.record(*match);
    for (Seat seat = 0; seat < match->layout().seats(); ++seat) history.set_senses(seat, replay.senses(seat));
  }

  std::string name;
  Replay replay;
  MatchHistory history{replay.stored().luck};
  std::mutex mutex;  ///< For those below.
  std::unique_ptr<Playback> playback;
  std::unique_ptr<Match> match;
  int vouched_tick = 0;
  std::string departure;
};

std::shared_ptr<ReplayObservations::Kept> ReplayObservations::add(const std::string& name,
                                                                  const Replay& replay) {
  constexpr std::size_t most_kept = 4;
  const std::scoped_lock lock(mutex_);
  kept_.remove_if([&](const std::shared_ptr<Kept>& kept) { return kept->name == name; });
  if (kept_.size() == most_kept) kept_.pop_back();
  return kept_.emplace_front(std::make_shared<Kept>(name, replay));
}

std::shared_ptr<ReplayObservations::Kept> ReplayObservations::find(const std::string& name,
                                                                   const std::string& hash) {
  const std::scoped_lock lock(mutex_);
  const auto found = std::ranges::find_if(kept_, [&](const std::shared_ptr<Kept>& kept) {
    return kept->name == name && kept->replay.result().hash == hash;
  });
  if (found == kept_.end()) return nullptr;
  kept_.splice(kept_.begin(), kept_, found);
  return kept_.front();
}

Value ReplayObservations::observation(const Value& request, std::optional<int> team) {
  const std::string& name = request["replay"].text();
  const std::string& hash = request["hash"].text();
  std::shared_ptr<Kept> kept = find(name, hash);
  if (!kept) kept = add(name, load_(name));
  if (kept->replay.result().hash != hash)
    throw HttpError(409, "this replay's file now holds another match; reload the page");
  const Layout& layout = kept->replay.config().layout;
  if (team && layout.team_of_seat[seat_asked_for(request, layout)] != *team)
    throw HttpError(403, "this seat is not one of yours");
  kept->play_past(registry_, tick_in(request));
  return observation_in(kept->history, request);
}

}  // namespace holmgang::server

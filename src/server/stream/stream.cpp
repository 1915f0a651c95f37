#include "server/stream/stream.hpp"

#include <algorithm>

#include "core/binary.hpp"
#include "holmgang/engine/registry.hpp"
#include "hosting/descriptions.hpp"

namespace holmgang::server {
namespace {

void add_units(const Type& type, const std::string& path, Value& units) {
  for (const Type* member : type.members)
    add_units(*member, type.kind == Kind::variant ? path + "." + member->tag : path, units);
  for (const Field& field : type.fields) {
    const std::string inner = path + "." + field.name;
    if (!field.unit_name.empty()) units.set(inner, field.unit_name);
    add_units(*field.type, inner, units);
  }
}

/// What the default view and controls are made from: `{summary, actions, queries, units}`. The keys of
/// `units` are paths, such as `frame.players.speed` and `event.hit.distance`.
Value declarations_of(const GameEntry& game) {
  Value units = Value::Object{};
  add_units(*game.frame, "frame", units);
  if (game.scenery != nullptr) add_units(*game.scenery, "scenery", units);
  add_units(*game.observation, "observation", units);
  add_units(*game.event, "event", units);
  add_units(*game.answer, "answer", units);
  const Value description = describe_game(game);
  return Value::Object{{"summary", game.summary},
                       {"actions", description["actions"]},
                       {"queries", description["queries"]},
                       {"units", units}};
}

/// A person needs only the present, and a spectator may look back.
constexpr int seconds_in_a_persons_stretch = 30;
constexpr int seconds_in_a_spectators_stretch = 600;

std::string header_line(const MatchConfig& config, std::optional<Seat> seat, Value scene, Value scenery,
                        bool objects_hidden, const Disclosure& disclosure, const Value::Object& more) {
  Value::List logs;
  Value::List seats;
  for (Seat one = 0; one < config.layout.seats(); ++one) {
    const SeatConfig& held = config.seats[one];
    seats.emplace_back(
        Value::Object{{"name", disclosure.of_name(one, config.layout.team_of_seat[one], held.name)},
                      {"options", held.options},
                      {"is_program", !held.program.empty()}});
    if (disclosure.logs.contains(one)) logs.emplace_back(one);
  }
  Value header = Value::Object{{"type", "header"},
                               {"game", config.game},
                               {"seed", seat ? Value() : Value(config.seed)},
                               {"rules", config.rules},
                               {"layout", to_value(ref_to(config.layout))},
                               {"seats", seats},
                               {"people", to_value(ref_to(people_in(config)))},
                               {"seat", to_value(ref_to(seat))},
                               {"scene", std::move(scene)},
                               {"scenery", std::move(scenery)},
                               {"objects_hidden", objects_hidden},
                               {"logs", logs}};
  for (const auto& [key, value] : more) header.set(key, value);
  return line_of(header);
}

Value tick_message(const Moment& moment, const Disclosure& disclosure, Patcher& frames) {
  Value message = Value::Object{{"type", "tick"},
                                {"tick", moment.tick},
                                {"frame", frames.next(moment.frame).value_or(Value::Object{})}};
  if (!moment.events.list().empty()) message.set("events", moment.events);
  Value::List journal;
  for (const JournalEntry& entry : disclosure.of(moment.journal)) journal.push_back(record_of(entry));
  if (!journal.empty()) message.set("journal", std::move(journal));
  return message;
}

std::string spectators_line(const Moment& moment, const Disclosure& disclosure, Patcher& frames,
                            Patcher& states) {
  Value message = tick_message(moment, disclosure, frames);
  if (!moment.thinking.list().empty()) message.set("thinking", moment.thinking);
  const Value drawings = disclosure.of_annotations(moment.drawings, Value::List{});
  if (std::optional<Value> patch = states.next(disclosure.of_annotations(moment.agent_states, "")))
    message.set("states", std::move(*patch));
  for (const auto& [key, by_seat] :
       {std::pair{"orders", &moment.orders}, {"drawings", &drawings}, {"discovered", &moment.discoveries}}) {
    if (std::ranges::any_of(by_seat->list(), [](const Value& own) { return !own.list().empty(); }))
      message.set(key, *by_seat);
  }
  return line_of(message);
}

}  // namespace

void write_stream(const Registry& registry, const Replay& replay, const Disclosure& disclosure,
                  const ByteSink& sink) {
  const auto game = std::ranges::find(registry.games(), replay.config().game, &GameEntry::name);
  const Value declared = game == registry.games().end() ? Value() : declarations_of(*game);
  Value::Object more{{"declared", declared}};
  if (replay.origin()) more.push_back({"origin", to_value(ref_to(replay.origin()))});
  sink(header_line(replay.config(), std::nullopt, Scene(replay.map()).whole(), replay.scenery(),
                   replay.hides_objects(), disclosure, more));
  Patcher frames;
  Patcher states;
  replay.for_each_moment(
      [&](const Moment& moment) { sink(spectators_line(moment, disclosure, frames, states)); });
  sink(line_of(Value::Object{{"type", "end"}, {"result", to_value(ref_to(disclosure.of(replay.result())))}}));
}

LiveStream::LiveStream(const GameEntry& game, Match& match, const Scene& scene, std::optional<Seat> seat)
    : game_(game),
      match_(match),
      scene_(scene),
      seat_(seat),
      disclosure_(seat ? Disclosure::to_person(*seat) : Disclosure::everything()),
      frame_schema_(parse_schema(schema_text(*match.frame().type))) {}

std::string LiveStream::header(Value::Object more) const {
  more.push_back({"declared", declarations_of(game_)});
  return header_line(match_.config(), seat_,
                     seat_ && match_.hides_objects() ? scene_.without_objects() : scene_.whole(),
                     match_.scenery(), match_.hides_objects(), disclosure_, more);
}

/// Hidden objects are sent once, as they are discovered, so such a stream is one stretch.
bool LiveStream::starts_a_stretch() const {
  const int seconds = seat_ ? seconds_in_a_persons_stretch : seconds_in_a_spectators_stretch;
  return match_.tick() % (seconds * match_.layout().ticks_per_second) == 0 && !match_.hides_objects();
}

/// As a replay would keep it, which is also much shorter.
Value LiveStream::rounded_frame() {
  std::string bytes;
  History written;
  History read;
  encode(match_.frame(watched_), bytes, &written);
  ByteReader reader(bytes);
  return decode(frame_schema_, reader, &read);
}

Value LiveStream::agent_states() const {
  Value::List states;
  for (Seat seat = 0; seat < match_.layout().seats(); ++seat) states.emplace_back(match_.agent_state(seat));
  return states;
}

void LiveStream::watch_team(int step, const std::vector<Seat>& preferred) {
  if (!seat_ || !watched_) return;
  const Layout& layout = match_.layout();
  const int team = layout.team_of_seat[*seat_];
  const auto is_ally = [&](Seat other) { return layout.team_of_seat[other] == team; };
  const bool restricted = std::ranges::any_of(preferred, is_ally);
  for (int distance = step == 0 ? 0 : 1; distance < layout.seats(); ++distance) {
    const Seat next = (*watched_ + (step < 0 ? layout.seats() - distance : distance)) % layout.seats();
    const bool allowed = !restricted || std::ranges::find(preferred, next) != preferred.end();
    if (next != seat_ && is_ally(next) && allowed && match_.active(next)) {
      watched_ = next;
      return;
    }
  }
}

std::string LiveStream::tick() {
  if (starts_a_stretch()) frames_ = states_ = observations_ = Patcher();
  const std::vector<const StoredJournal*> journals = journals_of(match_);
  Moment moment{.tick = match_.tick(),
                .frame = rounded_frame(),
                .journal = journal_.take_before(match_.tick() + (match_.over() ? 1 : 0), journals)};
  if (watched_) {
    const Seat senser = *watched_;
    moment.events = match_.last_events_sensed(senser);
    Value message = tick_message(moment, disclosure_, frames_);
    if (senser != seat_) message.set("watched", senser);
    if (std::optional<Value> patch = observations_.next(to_value(match_.observe(senser, Sensors::cheap))))
      message.set("observation", std::move(*patch));
    if (std::optional<Value> patch = game_.shows_agent_states ? states_.next(agent_states()) : std::nullopt)
      message.set("states", std::move(*patch));
    std::vector<int> news = discoveries_.of_seat(match_, senser);
    std::erase_if(news, [&](int object) { return !objects_sent_.insert(object).second; });
    if (!news.empty()) message.set("parts", scene_.parts_of(news));
    return line_of(message);
  }
  moment.agent_states = agent_states();
  moment.orders = to_value(match_.last_orders());
  moment.events = match_.events();
  moment.drawings = to_value(ref_to(match_.last_drawings()));
  moment.discoveries = to_value(ref_to(discoveries_.of_all(match_)));
  moment.thinking = thinking_at(match_.layout(), match_.tick() - 1, journals);
  return spectators_line(moment, disclosure_, frames_, states_);
}

}  // namespace holmgang::server

#include <algorithm>

#include "lab/conformance/harness.hpp"
#include "lab/conformance/random_values.hpp"

// What a seat learns must not change when all that is hidden from it is drawn anew.
namespace holmgang::conformance {
namespace {

/// A game that shows people the agents' states may draw their paths too. No agent is told those.
Value frame_for_agent(Match& match, const GameEntry& game, Seat seat) {
  Value frame = to_value(match.frame(seat));
  if (!game.shows_agent_states || frame.find("players") == nullptr) return frame;
  Value::List players = frame["players"].list();
  for (Value& player : players) {
    if (player.find("path") != nullptr && player["seat"] != Value(seat)) player.set("path", {});
  }
  frame.set("players", players);
  return frame;
}

/// All that a seat can find out, by reading, asking or trying.
Value::Object knowledge_of(Match match, const GameEntry& game, Seat seat) {
  Value::Object known{{"active", match.active(seat)},
                      {"observation", to_value(match.observe(seat, Sensors::all))},
                      {"frame", frame_for_agent(match, game, seat)},
                      {"objects in sight", to_value(ref_to(match.objects_in_sight(seat)))}};
  Random random(derive_seed(seat, "probes", match.tick()));
  for (int probe = 0; probe < 20; ++probe) {
    const Value query = plausible(*game.query, random), action = plausible(*game.action, random);
    known.push_back({"answer to " + to_json(query), match.ask(seat, query)});
    known.push_back({"verdict on " + to_json(action), Match(match).submit(seat, action).reason()});
  }
  return known;
}

void check_leaks(Harness& harness) {
  for (Match& match : harness.matches()) {
    // One more than a whole number of turns, so checks fall on turns and everywhere between them.
    const int interval = 3 * match.layout().ticks_per_turn + 1;
    bool frames_changed = false, all_changed = true;
    for (; harness.running(match); harness.advance(match)) {
      for (Seat seat = 0; match.tick() % interval == 0 && seat < match.layout().seats(); ++seat) {
        Match other = match;
        other.resample_hidden(seat, derive_seed(seat, "resample", match.tick()));
        const Value::Object known = knowledge_of(match, harness.game, seat);
        const Value::Object then = knowledge_of(other, harness.game, seat);
        for (std::size_t i = 0; i < known.size(); ++i)
          expect_equal(match, of_seat(seat, known[i].key), known[i].value, then[i].value);
        all_changed &= other.hash() != match.hash();
        frames_changed |= hash_of(other.frame()) != hash_of(match.frame());
      }
    }
    harness.warn_unless(frames_changed, "resample_hidden changes nothing that is drawn; is nothing hidden?");
    harness.warn_unless(all_changed, "at times resample_hidden changes nothing");
  }
}

std::pair<std::uint64_t, Value> view_of(Match& match, const GameEntry& game, Seat seat) {
  return {hash_of(match.observe(seat)), frame_for_agent(match, game, seat)};
}

bool is_shown_to_all(const Match& match, const Value& event) {
  for (Seat seat = 0; seat < match.layout().seats(); ++seat) {
    const Value shown = match.last_events_sensed(seat);
    if (std::ranges::find(shown.list(), event) == shown.list().end()) return false;
  }
  return true;
}

/// What happens in plain sight may leave no other trace. So of the events that the seat is shown, these are
/// those whose `seat` is neither itself nor among its frame's `players`, and those without one that all are
/// shown.
Value::List events_out_of_sight(Match& match, Seat seat) {
  Value::List events = match.last_events_sensed(seat).list();
  if (events.empty()) return events;
  const Value frame = to_value(match.frame(seat));
  const Value* players = frame.find("players");
  std::erase_if(events, [&](const Value& event) {
    const Value* actor = event.find("seat");
    if (actor == nullptr) return !is_shown_to_all(match, event);
    const auto is_actor = [&](const Value& player) {
      return player.find("seat") != nullptr && player["seat"] == *actor;
    };
    return *actor == Value(seat) || (players != nullptr && std::ranges::any_of(players->list(), is_actor));
  });
  return events;
}

/// Plays each tick with such events again from a sample. If the seat sees the same, it must be shown the
/// same.
void check_event_leaks(Harness& harness) {
  for (Match& match : harness.matches()) {
    while (harness.running(match)) {
      const Match before = match;
      harness.advance(match);
      for (Seat seat = 0; seat < match.layout().seats() && !match.over(); ++seat) {
        const Value::List shown = events_out_of_sight(match, seat);
        if (shown.empty()) continue;
        Match twin = before;
        twin.resample_hidden(seat, derive_seed(seat, "resample", match.tick()));
        harness.advance(twin);
        if (twin.over() || view_of(match, harness.game, seat) != view_of(twin, harness.game, seat)) continue;
        const Value::List then = twin.last_events_sensed(seat).list();
        for (const Value& event : shown) {
          if (std::ranges::find(then, event) == then.end())
            fail(match,
                 of_seat(seat, "events tell what its observation and frame do not: " + to_json(event)));
        }
      }
    }
  }
}

/// Plays a twin in which the others give more orders, for as long as the seat cannot tell. Returns whether
/// the states came apart meanwhile.
bool expect_same_samples(const GameEntry& game, Match one, Match twin, Seat seat, Random& random) {
  const auto senses = [&](Match& match) { return view_of(match, game, seat); };
  bool came_apart = false;
  for (int ticks = 0; ticks < 12 && !one.over() && !twin.over() && senses(one) == senses(twin); ++ticks) {
    for (Seat other = 0; other < twin.layout().seats(); ++other) {
      if (other != seat) twin.submit(other, plausible(*game.action, random));
    }
    Match sample = one, twins_sample = twin;
    sample.resample_hidden(seat, 7);
    twins_sample.resample_hidden(seat, 7);
    expect_equal(one, of_seat(seat, "sample: state"), to_value(sample.state()),
                 to_value(twins_sample.state()));
    // A save also holds the pending orders, and every agent's slot and memory.
    if (sample.save_without_map() != twins_sample.save_without_map())
      fail(one, of_seat(seat, "samples differ outside the game's state"));
    came_apart |= ticks > 0 && one.hash() != twin.hash();
    step(one);
    step(twin);
  }
  return came_apart;
}

/// A stream that survives would tell a search what luck is to come.
void expect_new_streams(const Match& match, const std::string& path, ConstRef before, ConstRef after) {
  if (*before.type->identity == typeid(Random) && hash_of(before) == hash_of(after))
    fail(match, path + " stays as it was");
  for (const Field& field : before.type->fields)
    expect_new_streams(match, path + "." + field.name, before[field], after[field]);
}

void check_samples(Harness& harness) {
  Match sample = harness.external_match();
  sample.resample_hidden(0, 1);
  expect_new_streams(sample, "state", harness.external_match().state(), sample.state());
  bool compared = false;
  int tries = 0;
  for (Match& match : harness.matches()) {
    const int interval = 13 * match.layout().ticks_per_turn + 1;
    for (; harness.running(match); harness.advance(match)) {
      // Until one comparison has told something, it tries on every turn.
      if (match.tick() % interval != 0 && (compared || !match.at_turn())) continue;
      const Seat seat = tries++ % match.layout().seats();
      Random random(match.tick());
      // Every second time the twin differs in all else that is hidden too.
      Match twin = match;
      if (match.tick() % (2 * interval) == 0) twin.resample_hidden(seat, random.bits());
      compared |= expect_same_samples(harness.game, match, twin, seat, random);
    }
  }
  harness.warn_unless(compared, "the seats notice all that the others do; is nothing hidden?");
}

void check_play_from_samples(Harness& harness) {
  for (Match& match : harness.bot_matches()) {
    for (int tick = 0; tick < 30 * match.layout().ticks_per_turn; ++tick) step(match);
    if (!match.over()) match.resample_hidden(0, 1);
    Match loaded = Match::load(harness.registry, match.save_without_map(), match.map());
    expect_same_course(harness.play(match), harness.play(loaded));
    expect_no_faults(match);
  }
  Match match = harness.matches().back();
  harness.play(match, [&] {
    if (match.tick() % 7 != 0 || match.over()) return;
    match.resample_hidden(match.tick() / 7 % match.layout().seats(), match.tick());
    expect_in_range(match);
  });
  expect_in_range(match);
}

}  // namespace

std::vector<Check> leak_checks() {
  return {
      {"leaks", "A seat learns nothing that is hidden from it",
       "observe, answer, active or the seat's frame uses something that the seat cannot sense. Or "
       "resample_hidden changes something that it can.",
       check_leaks},
      {"event-leaks", "A seat is shown no event that tells what is hidden from it",
       "senses shows the event to a seat that cannot sense it. If the seat may know it, put it in the "
       "observation too, so that agents know what people do.",
       check_event_leaks},
      {"samples", "resample_hidden draws anew all that is hidden",
       "resample_hidden keeps this field, or draws it from its old value, though the seat cannot know it.",
       check_samples},
      {"sampled-play", "A match plays on from a sample",
       "resample_hidden makes a state that the rules could not reach.", check_play_from_samples}};
}

}  // namespace holmgang::conformance

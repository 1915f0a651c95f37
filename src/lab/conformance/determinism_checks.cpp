#include <algorithm>

#include <cmath>
#include <future>
#include <set>

#include "holmgang/engine/replay.hpp"
#include "lab/conformance/harness.hpp"
#include "lab/conformance/random_values.hpp"

namespace holmgang::conformance {
namespace {

Course play_anew(const Harness& harness, const MatchConfig& config, SharedMap map) {
  Match match(harness.registry, config, std::move(map));
  return harness.play(match);
}

void check_seeds(Harness& harness) {
  std::vector<Match> matches = harness.matches();
  for (Match& match : matches) {
    const Course first = harness.play(match);
    expect_same_course(first, play_anew(harness, match.config(), harness.fresh_map()));
  }
  harness.warn_unless(harness.play(harness.matches(1).front()).end.hash() != matches.front().hash(),
                      "another seed gives the same match");
}

/// A copy starts with blank observations, while the match writes over those that it last made.
void expect_fresh_observations(Match& match) {
  Match copy = match;
  for (Seat seat = 0; seat < match.layout().seats(); ++seat) {
    const ConstRef reused = match.observe(seat, Sensors::cheap), fresh = copy.observe(seat, Sensors::cheap);
    if (hash_of(reused) != hash_of(fresh))
      expect_equal(match, of_seat(seat, "reused observation"), to_value(reused), to_value(fresh));
  }
}

void check_observations(Harness& harness) {
  for (Match& match : harness.matches()) {
    const int interval = 5 * match.layout().ticks_per_turn + 1;
    for (; harness.running(match); harness.advance(match)) {
      if (match.at_turn()) expect_fresh_observations(match);
      if (match.tick() % interval != 0) continue;
      // A sample changes at once what a short match may never change.
      Match sample = match;
      for (Seat seat = 0; seat < match.layout().seats(); ++seat) sample.observe(seat, Sensors::cheap);
      sample.resample_hidden(match.tick() / interval % match.layout().seats(), match.tick());
      expect_fresh_observations(sample);
    }
  }
}

/// Duplicates each match before, on and between turns, with orders pending, and plays them side by side.
void expect_duplicates_agree(Harness& harness, const std::function<Match(const Match&)>& duplicate) {
  for (Match& original : harness.matches()) {
    const int turn = original.layout().ticks_per_turn;
    const std::set checkpoints{0, 1, 10 * turn, 25 * turn + 1, 50 * turn - 1};
    std::vector<Match> duplicates;
    while (harness.running(original)) {
      if (checkpoints.contains(original.tick())) {
        for (Seed salt = 1; salt <= 3; ++salt) {
          harness.order_at_random(original, salt);
          for (Match& earlier : duplicates) harness.order_at_random(earlier, salt);
        }
        duplicates.push_back(duplicate(original));
        expect_equal(original, "frame", to_value(original.frame()), to_value(duplicates.back().frame()));
      }
      harness.advance(original);
      const Value orders = to_value(original.last_orders());
      for (Match& other : duplicates) {
        harness.advance(other);
        expect_equal(original, "orders", orders, to_value(other.last_orders()));
        expect_same_state(original, other);
      }
    }
    for (const Match& other : duplicates) {
      expect_same_course({.end = original}, {.end = other});
      for (Seat seat = 0; seat < original.layout().seats(); ++seat)
        expect_equal(other, of_seat(seat, "report"), original.agent_state(seat), other.agent_state(seat));
    }
  }
}

void check_copies(Harness& harness) {
  for (const Match& match : harness.matches()) {
    const Value state = to_value(match.state());
    const std::string saved = match.save_without_map();
    Match copy = match;
    harness.play(copy);
    expect_equal(copy, "the original's state", state, to_value(match.state()));
    if (match.save_without_map() != saved) fail(copy, "playing a copy changed the original's bots");
  }
  expect_duplicates_agree(harness, [](const Match& from) { return from; });
}

void check_saves(Harness& harness) {
  const Registry& registry = harness.registry;
  expect_duplicates_agree(harness, [&](const Match& from) { return Match::load(registry, from.save()); });
  expect_duplicates_agree(
      harness, [&](const Match& from) { return Match::load(registry, from.save_without_map(), from.map()); });
}

void check_reading(Harness& harness) {
  Random random(1);
  for (Match& match : harness.matches()) {
    const Course unread = play_anew(harness, match.config(), match.map());
    const auto read_everything = [&] {
      match.frame();
      match.result();
      for (Seat seat = 0; seat < match.layout().seats(); ++seat) {
        match.briefing(seat);
        match.observe(seat, Sensors::all);
        match.frame(seat);
        match.ask(seat, plausible(*harness.game.query, random));
      }
    };
    read_everything();
    expect_same_course(unread, harness.play(match, read_everything));
  }
}

/// Reals may be off by half the step that their field is rounded to. All else must be equal.
bool is_as_recorded(ConstRef live, const Value& recorded, int steps_per_unit = 0) {
  const Type& type = *live.type;
  if (type.kind == Kind::real && steps_per_unit != 0)
    return std::abs(recorded.number() - to_value(live).number()) <= 0.5 / steps_per_unit + 1e-4;
  if (type.kind == Kind::variant) return is_as_recorded(live.alternative(), recorded, steps_per_unit);
  if (type.kind == Kind::optional && live.shape() == 1)
    return is_as_recorded(live.element(0), recorded, steps_per_unit);
  if (type.kind == Kind::record) {
    return std::ranges::all_of(type.fields, [&](const Field& field) {
      return is_as_recorded(live[field], recorded[field.name],
                            field.steps_per_unit != 0 ? field.steps_per_unit : steps_per_unit);
    });
  }
  if (type.kind != Kind::list || recorded.list().size() != live.shape()) return recorded == to_value(live);
  for (std::size_t i = 0; i < live.shape(); ++i) {
    if (!is_as_recorded(live.element(i), recorded.list()[i], steps_per_unit)) return false;
  }
  return true;
}

void expect_true_replay(const Harness& harness, Match match) {
  Match live = match, unrecorded = match;
  Recorder recorder(match);
  expect_same_course(harness.play(match, [&] { recorder.record(); }), harness.play(unrecorded));
  const Replay replay = Replay::decode(recorder.bytes());
  if (const auto divergence = replay.find_divergence(harness.registry)) fail(match, *divergence);
  expect_equal(match, "the first tick", live.tick(), replay.first_tick());
  expect_equal(match, "the last tick", match.tick(), replay.last_tick());
  expect_equal(match, "the map", match.map()->hash(), replay.map()->hash());
  expect_equal(match, "result", to_value(ref_to(match.result())), to_value(ref_to(replay.result())));
  replay.for_each_moment([&](const Moment& moment) {
    if (moment.tick > replay.first_tick()) harness.advance(live);
    expect_equal(live, "orders", to_value(live.last_orders()), moment.orders);
    expect_equal(live, "events", live.events(), moment.events);
    if (!is_as_recorded(live.frame(), moment.frame))
      expect_equal(live, "frame", to_value(live.frame()), moment.frame);
    for (Seat seat = 0; seat < live.layout().seats(); ++seat)
      expect_equal(live, of_seat(seat, "report"), live.agent_state(seat),
                   moment.agent_states.list().at(seat));
  });
  expect_equal(live, "the last tick shown", match.tick(), live.tick());
}

void check_replays(Harness& harness) {
  std::vector<Match> matches = harness.matches();
  for (const Match& match : matches) expect_true_replay(harness, match);
  for (int tick = 0; tick < 7; ++tick) step(matches.back());
  expect_true_replay(harness, matches.back());
}

void check_threads(Harness& harness) {
  for (Match& match : harness.matches()) {
    // Unprepared, so that the threads also race to prepare it.
    const SharedMap shared = harness.fresh_map();
    const auto play = [&] { return play_anew(harness, match.config(), shared); };
    auto first = std::async(std::launch::async, play), second = std::async(std::launch::async, play);
    const Course alone = play_anew(harness, match.config(), match.map());
    expect_same_course(alone, first.get());
    expect_same_course(alone, second.get());
  }
}

}  // namespace

std::vector<Check> determinism_checks() {
  return {
      {"seeds", "The same seed and actions give the same match",
       "The rules or a bot use a global or static variable, a clock, an address, a variable without a "
       "value, or random numbers that are not from the state's or the player's Random.",
       check_seeds},
      {"observations", "A reused observation is the same as a fresh one",
       "observe does not always write this field, so it keeps a value from an earlier turn. Reset or clear "
       "it first.",
       check_observations},
      {"copies", "A copy plays on like its original, and leaves it alone",
       "The state or a bot holds a pointer, so copies share what it points to. Or something that changes "
       "is kept in the World or a static variable.",
       check_copies},
      {"saves", "A saved match plays on like its original",
       "A member of the state, or of a bot's memory, is missing from its field list. What differs follows "
       "from that member.",
       check_saves},
      {"reading", "Observing, asking and drawing change nothing",
       "observe, answer, frame, score or stats writes to a mutable member, to the World or to a static.",
       check_reading},
      {"replays", "A replay verifies, and shows what happened",
       "A frame or an event depends on something that is not in the state's field list.", check_replays},
      {"threads", "Threads that share a map play the same match",
       "The World is written to after prepare, or a static variable serves as scratch space.",
       check_threads}};
}

}  // namespace holmgang::conformance

#include <future>

#include "conformance.hpp"
#include "holmgang/engine/replay.hpp"
#include "random_values.hpp"

namespace holmgang::test {
namespace {

/// Reals may be off by half the step that their field is rounded to. All else must be equal.
void expect_as_recorded(ConstRef live, const Value& recorded, int steps_per_unit = 0) {
  const Type& type = *live.type;
  if (type.kind == Kind::real && steps_per_unit != 0) {
    EXPECT_NEAR(recorded.number(), to_value(live).number(), 0.5 / steps_per_unit + 1e-4);
  } else if (type.kind == Kind::record) {
    for (const Field& field : type.fields) {
      expect_as_recorded(live[field], recorded[field.name],
                         field.steps_per_unit != 0 ? field.steps_per_unit : steps_per_unit);
    }
  } else if (type.kind == Kind::list) {
    ASSERT_EQ(recorded.list().size(), live.shape());
    for (std::size_t i = 0; i < live.shape(); ++i)
      expect_as_recorded(live.element(i), recorded.list()[i], steps_per_unit);
  } else if (type.kind == Kind::optional && live.shape() == 1) {
    expect_as_recorded(live.element(0), recorded, steps_per_unit);
  } else if (type.kind == Kind::variant) {
    expect_as_recorded(live.alternative(), recorded, steps_per_unit);
  } else {
    EXPECT_EQ(recorded, to_value(live));
  }
}

TEST_P(Conformance, ASeedRepeats) {
  for (Match& match : matches()) {
    Match again(registry(), match.config(), fresh_map());
    EXPECT_EQ(play(again), play(match));
    EXPECT_EQ(result_of(again), result_of(match));
  }
}

TEST_P(Conformance, AnotherSeedGivesAnotherMatch) {
  EXPECT_NE(play(matches(1).front()).back(), play(matches(2).front()).back());
}

TEST_P(Conformance, ACopyContinuesIdentically) {
  for (Match& match : matches()) expect_same_course(match, [](const Match& from) { return from; });
}

TEST_P(Conformance, ALoadedMatchContinuesIdentically) {
  for (Match& match : matches()) {
    expect_same_course(match, [](const Match& from) { return Match::load(registry(), from.save()); });
  }
}

TEST_P(Conformance, PendingOrdersAreCopiedAndSaved) {
  Match match = external_match();
  match.step();
  for (Seed salt = 1; order_at_random(match, salt) == 0; ++salt)
    ASSERT_LT(salt, 1000) << "nothing is accepted";
  Match copy = match;
  Match loaded = Match::load(registry(), match.save());
  for (Match* each : {&match, &copy, &loaded}) each->step();

  const Value orders = to_value(match.last_orders());
  EXPECT_THAT(orders.list(), testing::Contains(testing::Ne(Value(Value::List{}))));
  EXPECT_EQ(to_value(copy.last_orders()), orders);
  EXPECT_EQ(to_value(loaded.last_orders()), orders);
}

TEST_P(Conformance, PlayingACopyLeavesTheOriginalAlone) {
  for (Match& match : matches()) {
    const std::string before = match.save();
    Match copy = match;
    play(copy);
    EXPECT_TRUE(match.save() == before);
  }
}

TEST_P(Conformance, ReadingChangesNothing) {
  Random random(1);
  for (Match& match : matches()) {
    Match unread = match;
    const auto read_everything = [&] {
      match.frame();
      match.result();
      for (Seat seat = 0; seat < match.layout().seats(); ++seat) {
        match.briefing(seat);
        match.observe(seat, Sensors::all);
        match.frame(seat);
        match.ask(seat, plausible(*game().query, random));
      }
    };
    read_everything();
    EXPECT_EQ(play(match, read_everything), play(unread));
    EXPECT_EQ(result_of(match), result_of(unread));
  }
}

TEST_P(Conformance, RecordingChangesNothing) {
  for (Match& match : matches()) {
    Match unrecorded = match;
    Recorder recorder(match);
    EXPECT_EQ(play(match, [&] { recorder.record(); }), play(unrecorded));
    EXPECT_EQ(result_of(match), result_of(unrecorded));
  }
}

TEST_P(Conformance, AReplayVerifies) {
  for (Match& match : matches()) {
    Recorder recorder(match);
    play(match, [&] { recorder.record(); });
    const Replay replay = Replay::decode(recorder.bytes());
    EXPECT_EQ(replay.find_divergence(registry()), std::nullopt);
    EXPECT_EQ(replay.last_tick(), match.tick());
    EXPECT_EQ(replay.map()->hash(), match.map()->hash());
    EXPECT_EQ(to_value(ref_to(replay.result())), result_of(match));
  }
}

TEST_P(Conformance, AReplayFromTheMiddleOfAMatchVerifies) {
  Match match = matches().back();
  while (match.tick() < 7) match.step();
  Recorder recorder(match);
  play(match, [&] { recorder.record(); });
  const Replay replay = Replay::decode(recorder.bytes());
  EXPECT_EQ(replay.first_tick(), 7);
  EXPECT_EQ(replay.last_tick(), match.tick());
  EXPECT_EQ(replay.find_divergence(registry()), std::nullopt);
}

TEST_P(Conformance, AReplayShowsWhatHappened) {
  Match recorded = matches().back();
  Match live = recorded;
  Recorder recorder(recorded);
  play(recorded, [&] { recorder.record(); });
  Replay::decode(recorder.bytes()).for_each_moment([&](const Moment& moment) {
    if (HasFailure()) return;
    SCOPED_TRACE("tick " + std::to_string(moment.tick));
    if (moment.tick > 0) advance(live);
    EXPECT_EQ(moment.orders, to_value(live.last_orders()));
    EXPECT_EQ(moment.events, live.events());
    expect_as_recorded(live.frame(), moment.frame);
    for (Seat seat = 0; seat < live.layout().seats(); ++seat)
      EXPECT_EQ(moment.agent_states.list().at(seat).text(), live.agent_state(seat));
  });
  EXPECT_EQ(live.tick(), recorded.tick());
}

TEST_P(Conformance, ThreadsSharingAMapAgree) {
  for (Match& match : matches()) {
    // Unprepared, so that the threads also race to prepare it.
    const SharedMap shared = fresh_map();
    const auto play_anew = [&] {
      Match own(registry(), match.config(), shared);
      return play(own);
    };
    auto first = std::async(std::launch::async, play_anew);
    auto second = std::async(std::launch::async, play_anew);
    const std::vector<std::uint64_t> alone = play(match);
    EXPECT_EQ(first.get(), alone);
    EXPECT_EQ(second.get(), alone);
  }
}

}  // namespace
}  // namespace holmgang::test

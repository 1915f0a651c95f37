#include <cmath>
#include <set>

#include "conformance.hpp"
#include "holmgang/engine/replay.hpp"
#include "random_values.hpp"

namespace holmgang::test {
namespace {

constexpr double unbounded = std::numeric_limits<double>::infinity();

/// No NaN or infinity has reached anything that the match shows.
void expect_sound(Match& match) {
  EXPECT_EQ(find_invalid(match.frame()), std::nullopt);
  EXPECT_EQ(find_invalid(match.last_events()), std::nullopt);
  EXPECT_EQ(find_invalid(ref_to(match.result())), std::nullopt);
  for (Seat seat = 0; seat < match.layout().seats(); ++seat)
    EXPECT_EQ(find_invalid(match.observe(seat, Sensors::cheap)), std::nullopt) << "seat " << seat;
}

int invalid_actions(const Match& match) {
  int count = 0;
  for (const TeamResult& team : match.result().teams) {
    for (const PlayerResult& player : team.players) count += player.faults.invalid_actions;
  }
  return count;
}

/// A game that shows people the agents' states may draw their paths too. No agent is told those.
Value frame_for_agent(Match& match, const GameEntry& game, Seat seat) {
  Value frame = to_value(match.frame(seat));
  if (!game.shows_agent_states) return frame;
  Value::List players = frame["players"].list();
  for (Value& player : players) {
    if (player.find("path") != nullptr && player["seat"] != Value(seat)) player.set("path", {});
  }
  frame.set("players", players);
  return frame;
}

/// All that a seat can find out, by reading, asking or trying.
Value knowledge_of(Match match, const GameEntry& game, Seat seat) {
  Random random(derive_seed(seat, "probes", match.tick()));
  Value::List answers;
  Value::List verdicts;
  for (int probe = 0; probe < 20; ++probe) {
    answers.push_back(match.ask(seat, plausible(*game.query, random)));
    verdicts.emplace_back(Match(match).submit(seat, plausible(*game.action, random)).reason());
  }
  return Value::Object{{"active", match.active(seat)},
                       {"observation", to_value(match.observe(seat, Sensors::all))},
                       {"frame", frame_for_agent(match, game, seat)},
                       {"answers", answers},
                       {"verdicts", verdicts}};
}

TEST_P(Conformance, RandomActionsNeverBreakIt) {
  const std::string& tag_key = game().action->members.front()->tag_key;
  Match match = external_match();
  Match idle = match;
  Random random(1);
  std::set<std::string> accepted_kinds;
  int sent = 0;
  while (running(match) && !HasFailure()) {
    for (Seat seat = 0; seat < match.layout().seats(); ++seat) {
      for (int i = 0; i < 2 && match.active(seat); ++i, ++sent) {
        const Value action = plausible(*game().action, random);
        if (match.submit(seat, action)) accepted_kinds.insert(action[tag_key].text());
      }
    }
    match.step();
    idle.step();
    expect_sound(match);
  }
  // Without these the test could pass on refusals alone.
  EXPECT_GT(sent - invalid_actions(match), sent / 20);
  EXPECT_GT(2 * accepted_kinds.size(), game().action->members.size());
  EXPECT_NE(match.hash(), idle.hash());
}

TEST_P(Conformance, NonsensicalActionsNeverBreakIt) {
  Match match = external_match();
  Recorder recorder(match);
  Random random(1);
  int refused = 0;
  while (running(match) && !HasFailure()) {
    for (Seat seat = 0; seat < match.layout().seats(); ++seat) {
      for (int i = 0; i < 3; ++i) {
        const Value action = spoiled(plausible(*game().action, random), random);
        const Verdict verdict = match.submit(seat, action);
        EXPECT_EQ(verdict.reason().empty(), static_cast<bool>(verdict)) << to_json(action);
        refused += verdict ? 0 : 1;
      }
    }
    match.step();
    recorder.record();
    expect_sound(match);
  }
  EXPECT_GT(refused, 0);
  EXPECT_EQ(invalid_actions(match), refused);
  EXPECT_EQ(Replay::decode(recorder.bytes()).find_divergence(registry()), std::nullopt);
}

TEST_P(Conformance, NumbersThatAreNotFiniteAreRefusedAndDoNothing) {
  Match match = external_match();
  Match idle = match;
  Random random(1);
  for (int round = 0; round < 20; ++round) {
    const Seat seat = round % match.layout().seats();
    for (const Type* kind : game().action->members) {
      for (const double number : {std::nan(""), unbounded, -unbounded}) {
        for (const Value& action : with_each_number(plausible(*kind, random), number))
          EXPECT_FALSE(match.submit(seat, action)) << number << " for null in " << to_json(action);
      }
    }
    match.step();
    idle.step();
    ASSERT_EQ(match.hash(), idle.hash());
  }
}

TEST_P(Conformance, NonsensicalQueriesAreAnsweredOrRefused) {
  Match match = matches().front();
  Random random(1);
  int refused = 0;
  play(match, [&] {
    for (Seat seat = 0; seat < match.layout().seats(); ++seat) {
      const Value query = spoiled(plausible(*game().query, random), random);
      try {
        const Value answer = match.ask(seat, query);
        // JSON has no NaN or infinity, so these would not come back.
        EXPECT_EQ(parse_json(to_json(answer)), answer) << to_json(query);
      } catch (const InputError&) {
        ++refused;
      }
    }
  });
  EXPECT_GT(refused, 0);
}

TEST_P(Conformance, WhatASeatCannotSenseDoesNotReachIt) {
  for (Match& match : matches()) {
    // One more than a whole number of turns, so checks fall on turns and everywhere between them.
    const int interval = 3 * match.layout().ticks_per_turn + 1;
    int frames_changed = 0;
    for (; running(match); advance(match)) {
      for (Seat seat = 0; match.tick() % interval == 0 && seat < match.layout().seats(); ++seat) {
        SCOPED_TRACE("seat " + std::to_string(seat) + ", tick " + std::to_string(match.tick()));
        Match other = match;
        other.resample_hidden(seat, derive_seed(seat, "resample", match.tick()));
        ASSERT_NE(other.hash(), match.hash());
        ASSERT_EQ(knowledge_of(other, game(), seat), knowledge_of(match, game(), seat));
        frames_changed += hash_of(other.frame()) != hash_of(match.frame()) ? 1 : 0;
      }
    }
    EXPECT_GT(frames_changed, 0) << "nothing that is drawn was resampled";
  }
}

/// The saved match holds the state, the pending orders, and every agent's slot and memory.
void expect_same_samples(Match one, Match other, Seat seat) {
  one.resample_hidden(seat, 7);
  other.resample_hidden(seat, 7);
  ASSERT_EQ(one.hash(), other.hash());
  ASSERT_TRUE(one.save_without_map() == other.save_without_map()) << "they differ outside the game's state";
}

void order_others_at_random(Match& match, const GameEntry& game, Seat seat, Random& random) {
  for (Seat other = 0; other < match.layout().seats(); ++other) {
    if (other != seat) match.submit(other, plausible(*game.action, random));
  }
}

TEST_P(Conformance, MatchesThatASeatCannotTellApartGiveTheSameSamples) {
  int compared = 0;
  for (Match& match : matches()) {
    const int interval = 13 * match.layout().ticks_per_turn + 1;
    for (; running(match); advance(match)) {
      if (match.tick() % interval != 0) continue;
      const Seat seat = match.tick() / interval % match.layout().seats();
      Random random(match.tick());
      // The twin differs in others' orders, and every second time in all else that is hidden too.
      Match one = match, twin = match;
      if (match.tick() % (2 * interval) == 0) twin.resample_hidden(seat, random.bits());
      const auto senses = [&](Match& sensed) {
        return std::pair(hash_of(sensed.observe(seat)), frame_for_agent(sensed, game(), seat));
      };
      for (int ticks = 0; ticks < 12 && !one.over() && !twin.over() && senses(one) == senses(twin); ++ticks) {
        SCOPED_TRACE(testing::Message() << "seat " << seat << ", tick " << match.tick() << " + " << ticks);
        order_others_at_random(twin, game(), seat, random);
        ASSERT_NO_FATAL_FAILURE(expect_same_samples(one, twin, seat));
        compared += one.hash() != twin.hash() && ticks > 0 ? 1 : 0;
        one.step();
        twin.step();
      }
    }
  }
  EXPECT_GT(compared, 0) << "no twins played on unnoticed";
}

TEST_P(Conformance, AgentsPlayOnFromASample) {
  for (Match& match : bot_matches()) {
    for (int tick = 0; tick < 30 * match.layout().ticks_per_turn; ++tick) match.step();
    match.resample_hidden(0, 1);
    Match loaded = Match::load(registry(), match.save_without_map(), match.map());
    EXPECT_EQ(play(match), play(loaded));
    EXPECT_EQ(invalid_actions(match), 0);
    for (Seat seat = 0; seat < match.layout().seats(); ++seat) EXPECT_FALSE(match.slot(seat).crashed);
  }
}

TEST_P(Conformance, AResampledMatchPlaysOn) {
  Match match = matches().back();
  play(match, [&] {
    if (match.tick() % 7 != 0 || match.over() || HasFailure()) return;
    match.resample_hidden(match.tick() / 7 % match.layout().seats(), match.tick());
    expect_sound(match);
  });
  expect_sound(match);
}

/// A seat that was asked has a state, and one that is out of play has none.
void step_and_expect_states(Match& match) {
  std::set<Seat> asked;
  for (Seat seat = 0; seat < match.layout().seats(); ++seat) {
    if (match.at_turn() && match.active(seat)) asked.insert(seat);
  }
  match.step();
  for (Seat seat = 0; seat < match.layout().seats() && !match.over(); ++seat) {
    if (match.active(seat) && !asked.contains(seat)) continue;
    ASSERT_EQ(match.agent_state(seat).empty(), !match.active(seat)) << "seat " << seat;
  }
}

TEST_P(Conformance, BotsMakeNoInvalidActionsAndReportAState) {
  ASSERT_FALSE(game().agents.empty());
  for (const Seed seed : {1, 2, 3}) {
    for (Match& match : bot_matches(seed)) {
      while (running(match)) ASSERT_NO_FATAL_FAILURE(step_and_expect_states(match));
      for (const TeamResult& team : match.result().teams) {
        for (const PlayerResult& player : team.players) {
          SCOPED_TRACE(player.agent + ", seed " + std::to_string(seed));
          EXPECT_EQ(player.faults.invalid_actions, 0);
          EXPECT_FALSE(player.faults.crashed) << player.error;
        }
      }
    }
  }
}

}  // namespace
}  // namespace holmgang::test

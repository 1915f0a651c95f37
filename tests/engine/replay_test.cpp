#include "holmgang/engine/replay.hpp"

#include <pugixml.hpp>

#include "engine/replay/export.hpp"
#include "engine/replay/stored_replay.hpp"
#include "holmgang/built_ins.hpp"
#include "matches.hpp"
#include "support/scratch.hpp"
#include "truffles.hpp"

namespace holmgang::test {
namespace {

using testing::HasSubstr;
using TruffleOrders = Orders<truffles::Api::Action>;

std::string record(Match match) {
  Recorder recorder(match);
  while (!match.over()) {
    match.step();
    recorder.record();
  }
  return recorder.bytes();
}

std::string truffle_replay() { return record(start(all_games(), truffle_plan())); }

TEST(Recorder, MustSeeEveryTick) {
  Match match = start(all_games(), truffle_plan());
  Recorder recorder(match);
  match.step();
  EXPECT_THROW(recorder.bytes(), std::logic_error);
  match.step();
  EXPECT_THROW(recorder.record(), std::logic_error);
}

TEST(Recorder, IgnoresASecondCallInOneTick) {
  Match match = start(all_games(), truffle_plan());
  Recorder recorder(match);
  const std::string before = recorder.bytes();
  recorder.record();
  EXPECT_TRUE(recorder.bytes() == before);
  EXPECT_EQ(Replay::decode(before).find_divergence(all_games()), std::nullopt);
}

TEST(Replay, HoldsPositionsToHalfACentimetre) {
  const MatchPlan paintbol{
      .game = "paintbol", .teams = {{"heuristic"}, {"basic"}}, .seed = 1, .rules = {{"time_limit", "20"}}};
  for (const MatchPlan& plan : {truffle_plan(), paintbol}) {
    Match live = start(all_games(), plan);
    double worst = 0;
    Replay::decode(record(live)).for_each_moment([&](const Moment& moment) {
      const Value::List exact = to_value(live.frame())["players"].list();
      for (std::size_t seat = 0; seat < exact.size(); ++seat) {
        const Value& recorded = moment.frame["players"].list().at(seat)["position"];
        for (const auto& [axis, coordinate] : exact[seat]["position"].object())
          worst = std::max(worst, std::abs(recorded[axis].number() - coordinate.number()));
      }
      live.step();
    });
    EXPECT_GT(worst, 0) << plan.game;
    EXPECT_LE(worst, 0.005 + 1e-5) << plan.game;
  }
}

TEST(Replay, OpensAndExportsWithoutItsGame) {
  const Scratch scratch;
  scratch.write("m.hreplay", truffle_replay());
  const Replay replay = Replay::load(scratch / "m.hreplay");
  ASSERT_THAT(refusal_of([&] { replay.find_divergence(built_ins()); }), HasSubstr("unknown game 'truffles'"));
  EXPECT_EQ(replay.config().seats.at(0).options["gait"].text(), "trot");
  EXPECT_EQ(replay.result().end, "dusk");

  const auto exported = [&](const auto& write) {
    SafeFile file(scratch / "out");
    write(replay, file);
    file.commit();
    return scratch.read("out");
  };
  EXPECT_THAT(exported(export_json_lines), HasSubstr("\n{\"type\":\"found\",\"time\":"));
  EXPECT_THAT(exported(export_csv), HasSubstr("\nfound,"));
  pugi::xml_document document;
  ASSERT_TRUE(document.load_string(exported(export_xml).c_str()));
  EXPECT_EQ(document.select_nodes("/replay/frame").size(), 181);
  EXPECT_EQ(document.select_nodes("/replay/result/teams/item").size(), 3);
}

TEST(Replay, VerifiesWithoutItsAgents) {
  Registry with_guest = all_games();
  with_guest.add_agent<truffles::Sniffer>("guest", "");
  const Replay replay = Replay::decode(record(start(with_guest, truffle_plan("guest"))));
  EXPECT_EQ(replay.find_divergence(all_games()), std::nullopt);
}

class TamperedReplay : public testing::Test {
 protected:
  TamperedReplay() { unseal(replay_format, truffle_replay(), ref_to(stored)); }

  /// Writes the track again, after `alter(tick, value)` has seen each of its values.
  template <class T>
  void rewrite(Track& track, const std::function<void(int, T&)>& alter) const {
    Spool spool;
    spool.append(track.data);
    TrackReader reader(track, spool);
    History history;
    std::string data;
    for (int tick = 0; tick <= stored.last_tick; ++tick) {
      T value;
      from_value(reader.next(), ref_to(value));
      alter(tick, value);
      encode(ref_to(value), data, track.changes_only ? &history : nullptr);
    }
    track.data = data;
  }

  std::string divergence() const {
    return Replay::decode(seal(replay_format, ref_to(stored)))
        .find_divergence(all_games())
        .value_or("(verifies)");
  }
  std::string refusal() const {
    return refusal_of([&] { divergence(); });
  }

  StoredReplay stored;
};

TEST_F(TamperedReplay, VerifiesIfRewrittenUnchanged) {
  rewrite<TruffleOrders>(stored.orders, [](int, auto&) {});
  rewrite<truffles::Frame>(stored.frames, [](int, auto&) {});
  EXPECT_EQ(divergence(), "(verifies)");
}

TEST_F(TamperedReplay, ShowsAChangedAction) {
  rewrite<TruffleOrders>(stored.orders, [](int tick, auto& orders) {
    if (tick == 3) orders[0] = {truffles::Walk{12}};
  });
  EXPECT_EQ(divergence(), "at 0.5 s (tick 3) the frame differs");
}

TEST_F(TamperedReplay, ShowsAnImpossibleAction) {
  rewrite<TruffleOrders>(stored.orders, [](int tick, auto& orders) {
    if (tick >= 3) orders[2] = {truffles::Shove{77}};
  });
  EXPECT_EQ(divergence(), "at 0.5 s (tick 3) an action of seat 2 is refused: the target is not in sight");
}

TEST_F(TamperedReplay, ShowsTheFirstChangedHash) {
  ++stored.hashes.at(1);
  ++stored.hashes.at(2);
  EXPECT_THAT(divergence(),
              HasSubstr("(tick " + std::to_string(stored.ticks_per_hash) + ") the state's hash differs"));
}

TEST_F(TamperedReplay, ShowsTheFirstFrameMovedByACentimetre) {
  rewrite<truffles::Frame>(stored.frames, [](int tick, auto& frame) {
    if (tick >= 72) frame.players[4].position.x += 0.01F;
  });
  EXPECT_EQ(divergence(), "at 12 s (tick 72) the frame differs");
}

TEST_F(TamperedReplay, ShowsAnInventedEvent) {
  rewrite<std::vector<truffles::Event>>(stored.events, [](int tick, auto& events) {
    if (tick == 30) events.emplace_back(truffles::Found{1});
  });
  EXPECT_EQ(divergence(), "at 5 s (tick 30) the events differ");
}

TEST_F(TamperedReplay, UnderAnotherSchemaIsComparedValueByValue) {
  stored.frames.schema += " ";
  stored.events.schema += " ";
  EXPECT_EQ(divergence(), "(verifies)");
  rewrite<truffles::Frame>(stored.frames, [](int tick, auto& frame) {
    if (tick >= 72) frame.players[4].position.x += 0.01F;
  });
  EXPECT_EQ(divergence(), "at 12 s (tick 72) the frame differs");
  rewrite<std::vector<truffles::Event>>(stored.events, [](int tick, auto& events) {
    if (tick == 30) events.emplace_back(truffles::Found{1});
  });
  EXPECT_EQ(divergence(), "at 5 s (tick 30) the events differ");
}

TEST_F(TamperedReplay, VerifiesIfItsVersionDrewAndLoggedLess) {
  stored.frames = {schema_text(type_of<Nothing>()), std::string(stored.last_tick + 1, '\0'), true};
  stored.events = {R"({"kind":"list","members":[{"kind":"variant"}]})", stored.frames.data};
  EXPECT_EQ(divergence(), "(verifies)");
}

TEST_F(TamperedReplay, ShowsAChangedResult) {
  ++stored.result.teams[1].players[0].score;
  EXPECT_EQ(divergence(), "at 30 s (tick 180) the result differs");
}

TEST_F(TamperedReplay, ShowsAChangedSeed) {
  ++stored.config.seed;
  EXPECT_EQ(divergence(), "at 0 s (tick 0) the state's hash differs");
}

TEST_F(TamperedReplay, ShowsChangedRules) {
  stored.config.rules.set("turns", 10);
  EXPECT_THAT(divergence(), HasSubstr("(tick 31) the match is over, but the recording goes on"));
}

TEST_F(TamperedReplay, OpensButIsNotVerifiedUnderOtherRules) {
  stored.config.rules_version = 7;
  EXPECT_EQ(Replay::decode(seal(replay_format, ref_to(stored))).last_tick(), 180);
  EXPECT_THAT(divergence(), HasSubstr("version 7 of the rules"));
}

TEST_F(TamperedReplay, IsRefusedIfItsPartsDisagree) {
  const StoredReplay whole = stored;
  const std::vector<std::function<void()>> damages{
      [&] { stored.hashes.pop_back(); },
      [&] { stored.ticks_per_hash = 0; },
      [&] { stored.last_tick = -1; },
      [&] { stored.first_tick = 1; },
      [&] { stored.first_tick = 181; },
      [&] { stored.start = "x"; },
      [&] { --stored.last_tick; },
      [&] { ++stored.last_tick; },
      [&] { stored.config.seats.pop_back(); },
      [&] { stored.map.clear(); },
      [&] { stored.result.winner = 3; },
      [&] { stored.result.teams[0].players[0].seat = 99; },
      [&] { stored.frames.data.pop_back(); },
      [&] { stored.events.schema = "{"; },
      [&] { rewrite<TruffleOrders>(stored.orders, [](int, auto& orders) { orders.pop_back(); }); }};
  for (std::size_t i = 0; i < damages.size(); ++i) {
    stored = whole;
    damages[i]();
    EXPECT_THAT(refusal(), HasSubstr("the replay is corrupt")) << "damage " << i;
  }
}

}  // namespace
}  // namespace holmgang::test

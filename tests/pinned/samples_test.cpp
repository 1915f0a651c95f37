#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

#include "app/saves.hpp"
#include "engine/replay/export.hpp"
#include "holmgang/built_ins.hpp"
#include "holmgang/core/files.hpp"
#include "holmgang/engine/learning.hpp"
#include "lab/store/results_reader.hpp"
#include "lab/tournament/rebuilt_replay.hpp"
#include "server/progress.hpp"

// A file of each format version stays here for good, and must always open whole.
namespace holmgang {
namespace {

std::filesystem::path sample_file(const std::string& name) {
  return HOLMGANG_SOURCE_DIR "/tests/pinned/samples/" + name;
}

TEST(Samples, MapVersion1) {
  const SharedMap map = load_map(sample_file("v1.hmap"));
  EXPECT_EQ(map->terrain().size(), Vec2(60, 60));
  EXPECT_EQ(std::ranges::max(map->terrain().heights), 5);
  EXPECT_EQ(map->objects().size(), 75U);
  EXPECT_EQ(map->origin().seed, 1U);
  EXPECT_EQ(hash_text(map->hash()), "f2f973a7ecc3f27b");
}

TEST(Samples, ReplayVersion1) {
  const Replay replay = Replay::load(sample_file("v1.hreplay"));
  EXPECT_EQ(replay.map()->hash(), load_map(sample_file("v1.hmap"))->hash());
  std::map<std::string, int> counts;
  for_each_record(replay, [&](const Value& record) { ++counts[record["type"].text()]; });
  EXPECT_EQ(counts["frame"], 201);
  EXPECT_EQ(counts["hit"], 15);
  EXPECT_EQ(counts["action"], 153);
  EXPECT_EQ(replay.result().teams.at(0).players.at(0).agent, "heuristic");
  EXPECT_EQ(replay.find_divergence(built_ins()), std::nullopt);
}

TEST(Samples, ReplayVersion2) {
  // A battle of Tanks' Assault, from where its save was loaded.
  const Replay replay = Replay::load(sample_file("v2.hreplay"));
  EXPECT_EQ(replay.first_tick(), 21);
  EXPECT_EQ(replay.last_tick(), 189);
  EXPECT_EQ(replay.result().hash, "388420590e05c1ff");
  int frames = 0;
  for_each_record(replay, [&](const Value& record) { frames += record["type"] == Value("frame") ? 1 : 0; });
  EXPECT_EQ(frames, 169);
}

TEST(Samples, ProgressVersion1) {
  const server::Progress progress(sample_file("v1.hprogress"));
  EXPECT_EQ(progress.levels_won("steal-tower"), 2);
  EXPECT_EQ(progress.levels_won("paintbol"), 0);
}

TEST(Samples, ProfileVersion1) {
  const tanks::app::Profile profile = tanks::app::read_profile(sample_file("v1.hprofile"));
  EXPECT_EQ(profile.name, "Ada");
  EXPECT_EQ(profile.gold(), 500);
  EXPECT_EQ(profile.tank, "medium");
  EXPECT_EQ(profile.difficulty, "learner");
}

TEST(Samples, SavedGameVersion1) {
  const tanks::app::SavedBattle saved = tanks::app::read_battle(sample_file("v1.hbattle"));
  EXPECT_EQ(saved.gold, 400);
  EXPECT_EQ(saved.pupil, "learner");
  Match match = Match::load(built_ins(), saved.match);
  EXPECT_EQ(match.tick(), 5);
  while (match.tick() < 100) match.step();
  const MatchResult result = match.result();
  EXPECT_GE(result.teams.at(0).score, 400);
  EXPECT_EQ(result.teams.at(1).players.at(0).error, "");
}

TEST(Samples, LearnedTableVersion1) {
  const Learned learned = load_learned(built_ins().game("tanks"), sample_file("v1.htable"));
  EXPECT_EQ(learned.matches, 32);
  EXPECT_EQ(learned.table.situations_met(), 111);
}

TEST(Samples, ResultsVersion1) {
  const lab::ResultsReader results(sample_file("v1.db"));
  EXPECT_EQ(results.tournament().game, "steal-tower");
  EXPECT_EQ(results.count_matches(), 2);
  const lab::MatchRecord match = results.match(2);
  EXPECT_EQ(match.hash, "3224c8162efcb487");
  EXPECT_EQ(match.teams[0].stats.at(0), 3);
  EXPECT_EQ(results.agent(match.teams[1].agent).name, "bot");
  EXPECT_TRUE(match.teams[1].faults.crashed);
  EXPECT_TRUE(results.logs(2).at(0).text.ends_with("a sample fault\n"));
  EXPECT_EQ(results.programs(2).orders.at(0).action["do"].text(), "move_to");
  const lab::HeatTotals pick_ups =
      results.heat_maps(match.teams[0].agent).value_or(std::vector<lab::HeatTotals>()).at(1);
  EXPECT_GT(std::reduce(pick_ups.begin(), pick_ups.end()), 0);
}

TEST(Samples, EveryStoredMatchIsRebuilt) {
  for (const auto& [name, matches] :
       {std::pair("v1.db", 2), {"v1-paintbol.db", 12}, {"v1-tanks.db", 6}, {"v2-paintbol.db", 10}}) {
    const lab::ResultsReader results(sample_file(name));
    ASSERT_EQ(results.count_matches(lab::Versions::all), matches);
    for (lab::MatchId id = 1; id <= matches; ++id) {
      SCOPED_TRACE(std::string(name) + ", match " + std::to_string(id));
      const lab::MatchRecord stored = results.match(id);
      const MatchResult result = Replay::decode(lab::rebuild_replay(built_ins(), results, id)).result();
      EXPECT_EQ(result.hash, stored.hash);
      EXPECT_EQ(result.end, stored.end);
      EXPECT_EQ(result.turns, stored.turns);
      EXPECT_EQ(lab::points_of(result, 0), stored.result);
      EXPECT_EQ(lab::points_of(result, 1), stored.result_b);
      if (name == std::string_view("v1.db")) continue;  // Its orders do not record faults.
      for (const int team : {0, 1}) {
        const auto crashed = [](const PlayerResult& player) { return player.faults.crashed; };
        EXPECT_EQ(std::ranges::any_of(result.teams.at(team).players, crashed),
                  stored.teams.at(team).faults.crashed);
      }
    }
  }
}

TEST(Samples, SavedMatchVersion1) {
  Match match = Match::load(built_ins(), read_file(sample_file("v1.hsave"), 1U << 20U));
  EXPECT_EQ(match.tick(), 102);

  // It is the match of the sample replay, stopped half way.
  const Value restored = to_value(match.frame());
  Replay::load(sample_file("v1.hreplay")).for_each_moment([&](const Moment& moment) {
    for (Seat seat = 0; moment.tick == match.tick() && seat < match.layout().seats(); ++seat) {
      const Value& recorded = moment.frame["players"].list().at(seat);
      const Value& player = restored["players"].list().at(seat);
      EXPECT_NEAR(player["position"]["x"].number(), recorded["position"]["x"].number(), 0.006);
      EXPECT_EQ(player["lives"], recorded["lives"]);
      EXPECT_EQ(match.agent_state(seat), moment.agent_states.list().at(seat).text());
    }
  });
  while (!match.over()) match.step();
  EXPECT_EQ(match.result().game_seconds, 20);
}

}  // namespace
}  // namespace holmgang

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "holmgang/built_ins.hpp"
#include "holmgang/engine/match.hpp"
#include "holmgang/hosting.hpp"
#include "support/pins.hpp"

// Every compiler, build type and instruction set must play these matches to the same bits.
namespace holmgang {
namespace {

/// The match as text: its map, its hits or thefts, and every 30 s a hash of the state and of all that was
/// observed.
std::string play_through(const MatchSpec& spec) {
  const Registry registry = built_ins();
  Match match(registry, resolve(registry, spec.plan), map_for(registry, spec));
  std::string text = fmt::format("map {}\n", hash_text(match.map()->hash()));
  std::vector<std::uint64_t> observed;
  while (!match.over()) {
    for (Seat seat = 0; match.at_turn() && seat < match.layout().seats(); ++seat) {
      observed.push_back(hash_of(match.observe(seat, Sensors::all)));
    }
    match.step();
    const double time = match.layout().seconds(match.tick());
    const Value events = to_value(match.last_events());
    for (const Value& event : events.list()) {
      if (event["type"] == Value("hit") || event["type"] == Value("theft"))
        text += fmt::format("{:6.1f} {}\n", time, to_json(event));
    }
    if (match.over() || match.tick() % (30 * match.layout().ticks_per_second) == 0) {
      text += fmt::format("{:6.1f} state {} observed {}\n", time, hash_text(match.hash()),
                          hash_text(hash_of(ref_to(observed))));
    }
  }
  const MatchResult result = match.result();
  text += fmt::format("{}, winner {}", result.end, to_json(to_value(ref_to(result.winner))));
  for (const TeamResult& team : result.teams) text += fmt::format(", {} {}", team.name, team.score);
  return text + "\n";
}

void expect_pinned(const std::string& name, const MatchSpec& spec) {
  test::expect_pinned(name, play_through(spec));
}

TEST(Playthrough, PaintBolWithDefaults) {
  expect_pinned("paintbol", {.plan = {.game = "paintbol", .teams = {{"heuristic"}, {"basic"}}, .seed = 7}});
}

TEST(Playthrough, PaintBolWithTactician) {
  expect_pinned("paintbol-tactician", {.plan = {.game = "paintbol",
                                                .teams = {{"tactician"}, {"heuristic"}},
                                                .seed = 7,
                                                .rules = {{"time_limit", "120"}}}});
}

TEST(Playthrough, StealTowerWithEveryBotAndClass) {
  expect_pinned(
      "steal-tower",
      {.plan = {.game = "steal-tower",
                .teams = {{"markov"}, {"greedy", {{"class", "thief"}}}, {"casual", {{"class", "strongman"}}}},
                .seed = 7}});
}

TEST(Playthrough, TanksInAnAssault) {
  expect_pinned("tanks", {.plan = {.game = "tanks",
                                   .teams = {{"ace"}, {"mixed"}},
                                   .seed = 7,
                                   .rules = {{"time_limit", "60"}},
                                   .seats = {{2, {"advanced"}}, {3, {"intermediate"}}}}});
}

TEST(Playthrough, TanksInADuelOnHills) {
  expect_pinned("tanks-duel",
                {.plan = {.game = "tanks",
                          .teams = {{"advanced"}, {"casual"}},
                          .seed = 7,
                          .rules = {{"mode", "duel"}, {"team_size", "2"}, {"time_limit", "45"}}},
                 .map = "perlin",
                 .map_settings = {{"size", "100"}}});
}

TEST(Playthrough, PaintBolInACrowdedWood) {
  expect_pinned(
      "paintbol-crowded",
      {.plan = {.game = "paintbol",
                .teams = {{"random"}, {"heuristic", {{"reaction_time", "1.2"}, {"aim_error", "3"}}}},
                .seed = 1234567890123,
                .rules = {{"team_size", "12"}, {"time_limit", "40"}, {"multi_hit_power", "1.5"}}},
       .map_settings = {{"size", "100"}, {"density", "2"}, {"peak", "8"}}});
}

}  // namespace
}  // namespace holmgang

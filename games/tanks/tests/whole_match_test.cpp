#include <gtest/gtest.h>

#include <cstdlib>
#include <new>

#include "holmgang/built_ins.hpp"
#include "holmgang/engine/match.hpp"
#include "holmgang/hosting.hpp"
#include "scene.hpp"

namespace {
thread_local long allocations_so_far = 0;
}

// Never inlined, or GCC takes the calls of `free` for mismatches.
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  ++allocations_so_far;
  return std::malloc(size == 0 ? 1 : size);
}
[[gnu::noinline]] void* operator new(std::size_t size) {
  if (void* memory = operator new(size, std::nothrow)) return memory;
  throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

namespace holmgang::tanks::test {
namespace {

const Registry& shipped_games() {
  static const Registry registry = built_ins();
  return registry;
}

Match match_of(std::vector<AgentSpec> teams, Settings rules, Seed seed = 1) {
  const MatchSpec spec{
      .plan = {.game = "tanks", .teams = std::move(teams), .seed = seed, .rules = std::move(rules)}};
  return {shipped_games(), resolve(shipped_games(), spec.plan), map_for(shipped_games(), spec)};
}

TEST(WholeMatch, ASeatWithoutATankShowsNoState) {
  Match match = match_of({{"ace"}, {"intermediate"}}, {{"enemies", "1"}, {"kills_to_win", "2"}});
  int ticks_without = 0;
  while (!match.over()) {
    const bool acts = match.active(1) && match.at_turn();
    match.step();
    if (!match.active(1)) {
      ++ticks_without;
      ASSERT_EQ(match.agent_state(1), "");
    } else if (acts) {
      ASSERT_NE(match.agent_state(1), "");
    }
  }
  EXPECT_GT(ticks_without, 100);
}

TEST(WholeMatch, NoTickAllocatesOnceItIsRunning) {
  Stage stage({.rules = {.endless = true, .shell_damage = 50, .missiles = 100},
               .map = shipped_games().generator("field").generate({}, 1),
               .level = Level::advanced});
  Orders<Action> orders(6, {MoveTo{}, Trigger{}, Launch{}});
  Events events;
  Observation observation;
  Random random(1);
  long before = 0;
  for (int tick = 0; tick < ticks_in(120); ++tick) {
    if (tick == ticks_per_second) before = allocations_so_far;
    const Vec2 goal = tick % 200 == 0 ? Vec2(random.uniform(0, 80)) : stage.tank(1).place();
    for (std::vector<Action>& own : orders) own[0] = MoveTo{goal.x, goal.y};
    for (Seat seat = 1; seat < 6; ++seat)
      orders[seat][0] = MoveTo{stage.tank(0).position.x, stage.tank(0).position.z};
    stage.tank(0).health = 10'000;
    events.clear();
    Tanks::step(stage.state, stage.setup, orders, events);
    Tanks::observe(stage.state, stage.setup, 0, observation);
  }
  EXPECT_EQ(allocations_so_far - before, 0);
  EXPECT_GT(before, 0) << "allocations are not being counted";
  EXPECT_GT(observation.tally.kills, 3);
  EXPECT_GT(observation.tally.shell_hits, 3);
  EXPECT_GT(observation.tally.missile_hits, 3);
}

TEST(WholeMatch, SavedInMidFlightItResumesToTheSameHash) {
  // So small a budget keeps a search under way at nearly every tick.
  Match match = match_of({{"random"}, {"random", {{"level", "advanced"}}}},
                         {{"path_budget", "2"}, {"time_limit", "60"}});
  const auto in_mid_flight = [&] {
    const auto& frame = *static_cast<const Frame*>(match.frame().data);
    const auto awaits_path = [&](const TankFrame& tank) {
      return tank.path.empty() &&
             static_cast<const Observation*>(match.observe(tank.seen.seat).data)->destination.has_value();
    };
    return !frame.shells.empty() && !frame.missiles.empty() &&
           std::ranges::any_of(frame.players, awaits_path);
  };
  while (!match.over() && (match.tick() < ticks_in(10) || match.at_turn() || !in_mid_flight())) match.step();
  ASSERT_FALSE(match.over());

  const std::string saved = match.save();
  Match copy = match;
  while (!match.over()) match.step();
  Match loaded = Match::load(shipped_games(), saved);
  for (Match* other : {&loaded, &copy}) {
    while (!other->over()) other->step();
    EXPECT_EQ(other->hash(), match.hash());
  }
}

TEST(WholeMatch, ADamagedStateIsNotResumed) {
  Stage stage =
      face_off(30, {.rules = {.path_budget = 1}, .map = ground_with({wall_between({40, 10}, {40, 50})})});
  for (const Action& action : std::vector<Action>{MoveTo{70, 30}, Fire{}, Launch{}}) stage.order(0, action);
  stage.step();
  ASSERT_TRUE(Tanks::can_resume(stage.state, stage.setup));
  const std::vector<void (*)(State&)> damages{[](State& state) { state.tanks.pop_back(); },
                                              [](State& state) { state.missiles.clear(); },
                                              [](State& state) { state.tallies.clear(); },
                                              [](State& state) { state.tanks[0].position.x = std::nanf(""); },
                                              [](State& state) { state.tanks[0].position.x = -1; },
                                              [](State& state) { state.tanks[1].level = Level::mixed; },
                                              [](State& state) { state.shells[0].seen.seat = 2; },
                                              [](State& state) { state.missiles[0].seen.target = -1; },
                                              [](State& state) { state.missiles[0].next = -1; },
                                              [](State& state) { state.missiles[0].course.curve.clear(); },
                                              [](State& state) { state.path_queue[0] = 7; },
                                              [](State& state) { state.path_job = PathJob{{0, 1 << 30}}; },
                                              [](State& state) { state.ending = Ending{"kills", 2}; }};
  for (std::size_t i = 0; i < damages.size(); ++i) {
    State damaged = stage.state;
    damages[i](damaged);
    EXPECT_FALSE(Tanks::can_resume(damaged, stage.setup)) << i;
  }
}

TEST(WholeMatch, AnIdlePlayerNeverWins) {
  for (const char* mode : {"assault", "duel"}) {
    for (const char* foe : {"idle", "random"}) {
      Match match =
          match_of({{"idle"}, {foe}}, {{"mode", mode}, {"kills_to_win", "1"}, {"time_limit", "90"}});
      while (!match.over()) match.step();
      EXPECT_NE(match.result().winner, 0) << mode << " " << foe;
    }
  }
}

TEST(WholeMatch, ACrashedAgentsTankStopsAndCeasesFire) {
  Match match = match_of({{}, {"idle"}}, {});
  for (const char* order : {R"({"do": "drive", "throttle": 1})", R"({"do": "trigger"})"})
    ASSERT_TRUE(match.submit(0, parse_json(order)));
  match.step();
  match.crash(0, "gone");
  while (match.tick() < ticks_in(2)) match.step();
  const auto& observation = *static_cast<const Observation*>(match.observe(0).data);
  EXPECT_EQ(observation.tanks[0].speed, 0);
  EXPECT_EQ(observation.tally.shells_fired, 1);
}

}  // namespace
}  // namespace holmgang::tanks::test

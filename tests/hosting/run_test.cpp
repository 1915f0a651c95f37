#include <gmock/gmock.h>
#include <sys/wait.h>

#include <thread>

#include "holmgang/built_ins.hpp"
#include "holmgang/hosting.hpp"
#include "hosting/programs/command_line.hpp"

// Misbehaving agents and the sandbox are tested through the program, in tests/python.
namespace holmgang {
namespace {

MatchSpec race_of(const Registry& registry, const std::string& agent) {
  return {.plan = {.game = "steal-tower",
                   .teams = {parse_agent(registry.game("steal-tower"), agent), {"markov"}},
                   .seed = 3,
                   .rules = {{"time_limit", "20"}}}};
}

std::string greedy_as_process() {
  return "cmd:" + shell_quoted(HOLMGANG_PROGRAM) + " agent steal-tower greedy";
}
bool has_no_children() { return waitpid(-1, nullptr, WNOHANG) < 0 && errno == ECHILD; }

TEST(Run, MatchesWithProcessesRunOnManyThreadsAtOnce) {
  const Registry registry = built_ins();
  std::vector<std::string> hashes(3);
  std::vector<std::thread> threads;
  threads.reserve(hashes.size());
  for (std::string& hash : hashes)
    threads.emplace_back([&] { hash = run(registry, race_of(registry, greedy_as_process())).hash; });
  for (std::thread& thread : threads) thread.join();
  EXPECT_THAT(hashes, testing::Each(run(registry, race_of(registry, "greedy")).hash));
  EXPECT_TRUE(has_no_children());
}

TEST(Run, AHookCanAbandonTheMatch) {
  const Registry registry = built_ins();
  MatchSpec spec = race_of(registry, "cmd:echo here >&2; sleep 999");
  spec.hosting.clocks.reset();
  std::string log;
  const MatchHooks hooks{[&](Seat /*seat*/, std::string_view bytes) { log += bytes; },
                         [&] {
                           if (log == "here\n") throw std::range_error("enough");
                         }};
  EXPECT_THROW(run(registry, spec, hooks), std::range_error);
  EXPECT_TRUE(has_no_children());
}

TEST(Run, ASpecSurvivesJson) {
  const Registry registry = built_ins();
  MatchSpec spec = race_of(registry, greedy_as_process());
  spec.hosting = {std::nullopt, Sandbox{.max_memory = 99}};
  MatchSpec back;
  from_value(parse_json(to_json(to_value(ref_to(spec)))), ref_to(back));
  EXPECT_EQ(back.plan.teams[0].program, spec.plan.teams[0].program);
  EXPECT_FALSE(back.hosting.clocks);
  EXPECT_EQ(back.hosting.sandbox.value_or(Sandbox{}).max_memory, 99);
}

}  // namespace
}  // namespace holmgang

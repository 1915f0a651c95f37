#include "holmgang/ai/state_machine.hpp"

#include <gtest/gtest.h>

#include "holmgang/core/archive.hpp"

namespace holmgang::ai {
namespace {

enum class Mood : std::uint8_t { patrol, chase, flee };
constexpr auto names_of(Mood /*unused*/) { return std::array{"patrol", "chase", "flee"}; }

struct Watchman {
  bool sees_enemy = false;
  bool hurt = false;
  std::string log;
};

using Machine = StateMachine<Mood, Watchman>;

Machine::Behaviour note(const char* text) {
  return [text](Watchman& watchman) { watchman.log += text; };
}

bool always(Watchman& /*watchman*/) { return true; }

/// Logs a capital on entering a state, and a small letter on each update.
Machine guard_machine() {
  Machine machine;
  machine.on_entering(Mood::patrol, note("P")).during(Mood::patrol, note("p"));
  machine.on_entering(Mood::chase, note("C")).during(Mood::chase, note("c"));
  machine.on_entering(Mood::flee, note("F")).during(Mood::flee, note("f"));
  machine.transition_from_any(Mood::flee, [](Watchman& watchman) { return watchman.hurt; })
      .transition({Mood::patrol}, Mood::chase, [](Watchman& watchman) { return watchman.sees_enemy; })
      .transition({Mood::chase, Mood::flee}, Mood::patrol,
                  [](Watchman& watchman) { return !watchman.sees_enemy; });
  return machine;
}

TEST(StateMachine, EntersEachStateOncePerVisit) {
  const Machine machine = guard_machine();
  MachineMemory<Mood> memory;
  Watchman watchman;
  for (const bool sees_enemy : {false, false, true, true, false, false, false}) {
    watchman.sees_enemy = sees_enemy;
    machine.update(memory, watchman);
  }
  EXPECT_EQ(watchman.log, "PppCccPppp");
  EXPECT_EQ(memory.state, Mood::patrol);
  EXPECT_EQ(memory.updates, 3);
}

TEST(StateMachine, TheEarliestTransitionWinsAndFromAnySkipsItsTarget) {
  const Machine machine = guard_machine();
  MachineMemory<Mood> memory;
  Watchman watchman{.sees_enemy = true, .hurt = true};
  machine.update(memory, watchman);
  machine.update(memory, watchman);
  EXPECT_EQ(watchman.log, "Fff");
}

TEST(StateMachine, ATransitionLeavesEachStateThatItLists) {
  for (const Mood from : {Mood::chase, Mood::flee}) {
    MachineMemory<Mood> memory{from, 4};
    Watchman watchman;
    guard_machine().update(memory, watchman);
    EXPECT_EQ(watchman.log, "Pp");
  }
}

TEST(StateMachine, TakesOneTransitionPerUpdateAndNeedsNoBehaviours) {
  Machine machine;
  machine.transition({Mood::patrol}, Mood::chase, always).transition({Mood::chase}, Mood::flee, always);
  MachineMemory<Mood> memory;
  Watchman watchman;
  machine.update(memory, watchman);
  EXPECT_EQ(memory.state, Mood::chase);
  machine.update(memory, watchman);
  EXPECT_EQ(memory.state, Mood::flee);
}

TEST(StateMachine, ATransitionToTheSameStateIsANewVisit) {
  Machine machine = guard_machine();
  machine.transition({Mood::patrol}, Mood::patrol, always);
  MachineMemory<Mood> memory;
  Watchman watchman;
  machine.update(memory, watchman);
  machine.update(memory, watchman);
  EXPECT_EQ(watchman.log, "PpPp");
}

TEST(StateMachine, AStoredMemoryGoesOnInAnotherMachine) {
  MachineMemory<Mood> memory;
  Watchman watchman{.sees_enemy = true};
  guard_machine().update(memory, watchman);
  const std::string stored = to_json(to_value(ref_to(memory)));
  EXPECT_EQ(stored, R"({"state":"chase","updates":1})");

  MachineMemory<Mood> restored;
  from_value(parse_json(stored), ref_to(restored));
  guard_machine().update(restored, watchman);
  EXPECT_EQ(watchman.log, "Ccc");
}

}  // namespace
}  // namespace holmgang::ai

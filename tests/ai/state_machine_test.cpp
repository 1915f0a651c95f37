#include "holmgang/ai/state_machine.hpp"

#include <gtest/gtest.h>

#include "holmgang/core/archive.hpp"

namespace holmgang::ai {
namespace {

enum class Mood : std::uint8_t { patrol, chase, flee };
constexpr auto names_of(Mood /*unused*/) { return std::array{"patrol", "chase", "flee"}; }

struct Guard {
  bool sees_enemy = false;
  bool hurt = false;
  std::string log;
};

using Machine = StateMachine<Mood, Guard>;

Machine::Behaviour note(const char* text) {
  return [text](Guard& guard) { guard.log += text; };
}

bool always(Guard& /*guard*/) { return true; }

/// Logs a capital on entering a state, and a small letter on each update.
Machine guard_machine() {
  Machine machine;
  machine.on_entering(Mood::patrol, note("P")).during(Mood::patrol, note("p"));
  machine.on_entering(Mood::chase, note("C")).during(Mood::chase, note("c"));
  machine.on_entering(Mood::flee, note("F")).during(Mood::flee, note("f"));
  machine.transition_from_any(Mood::flee, [](Guard& guard) { return guard.hurt; })
      .transition({Mood::patrol}, Mood::chase, [](Guard& guard) { return guard.sees_enemy; })
      .transition({Mood::chase, Mood::flee}, Mood::patrol, [](Guard& guard) { return !guard.sees_enemy; });
  return machine;
}

TEST(StateMachine, EntersEachStateOncePerVisit) {
  const Machine machine = guard_machine();
  MachineMemory<Mood> memory;
  Guard guard;
  for (const bool sees_enemy : {false, false, true, true, false, false, false}) {
    guard.sees_enemy = sees_enemy;
    machine.update(memory, guard);
  }
  EXPECT_EQ(guard.log, "PppCccPppp");
  EXPECT_EQ(memory.state, Mood::patrol);
  EXPECT_EQ(memory.updates, 3);
}

TEST(StateMachine, TheEarliestTransitionWinsAndFromAnySkipsItsTarget) {
  const Machine machine = guard_machine();
  MachineMemory<Mood> memory;
  Guard guard{.sees_enemy = true, .hurt = true};
  machine.update(memory, guard);
  machine.update(memory, guard);
  EXPECT_EQ(guard.log, "Fff");
}

TEST(StateMachine, ATransitionLeavesEachStateThatItLists) {
  for (const Mood from : {Mood::chase, Mood::flee}) {
    MachineMemory<Mood> memory{from, 4};
    Guard guard;
    guard_machine().update(memory, guard);
    EXPECT_EQ(guard.log, "Pp");
  }
}

TEST(StateMachine, TakesOneTransitionPerUpdateAndNeedsNoBehaviours) {
  Machine machine;
  machine.transition({Mood::patrol}, Mood::chase, always).transition({Mood::chase}, Mood::flee, always);
  MachineMemory<Mood> memory;
  Guard guard;
  machine.update(memory, guard);
  EXPECT_EQ(memory.state, Mood::chase);
  machine.update(memory, guard);
  EXPECT_EQ(memory.state, Mood::flee);
}

TEST(StateMachine, ATransitionToTheSameStateIsANewVisit) {
  Machine machine = guard_machine();
  machine.transition({Mood::patrol}, Mood::patrol, always);
  MachineMemory<Mood> memory;
  Guard guard;
  machine.update(memory, guard);
  machine.update(memory, guard);
  EXPECT_EQ(guard.log, "PpPp");
}

TEST(StateMachine, AStoredMemoryGoesOnInAnotherMachine) {
  MachineMemory<Mood> memory;
  Guard guard{.sees_enemy = true};
  guard_machine().update(memory, guard);
  const std::string stored = to_json(to_value(ref_to(memory)));
  EXPECT_EQ(stored, R"({"state":"chase","updates":1})");

  MachineMemory<Mood> restored;
  from_value(parse_json(stored), ref_to(restored));
  guard_machine().update(restored, guard);
  EXPECT_EQ(guard.log, "Ccc");
}

}  // namespace
}  // namespace holmgang::ai

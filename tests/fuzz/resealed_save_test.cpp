#include "arenas.hpp"
#include "core/binary.hpp"
#include "core/bytes.hpp"
#include "holmgang/core/container.hpp"
#include "holmgang/core/text.hpp"
#include "support/scratch.hpp"

namespace holmgang::fuzz {
namespace {

using testing::HasSubstr;

struct OpenedSave {
  Value config, map_hash, tick, slots;
  std::string map, state, pending_orders;
  std::vector<std::string> memories;

  void fields(Fields& f) {
    f("config", config);
    f("map", map);
    f("map_hash", map_hash);
    f("tick", tick);
    f("slots", slots);
    f("state", state);
    f("pending_orders", pending_orders);
    f("memories", memories);
  }
};

Value with_part(const Value& whole, std::span<const std::string_view> path, const Value& part) {
  if (path.empty()) return part;
  if (const auto* items = whole.get<Value::List>()) {
    Value::List changed = *items;
    Value& item = changed.at(std::stoul(std::string(path[0])));
    item = with_part(item, path.subspan(1), part);
    return changed;
  }
  Value changed = whole;
  changed.set(path[0], with_part(whole[path[0]], path.subspan(1), part));
  return changed;
}

/// A save of one of the small plans with a good checksum, in which the JSON stands at a path such as
/// "state.players.0".
std::string save_with(int plan, std::string_view path, std::string_view json) {
  constexpr Format format{"saved match", 1, 1U << 20U};
  OpenedSave saved;
  unseal(format, Match(games(), resolve(games(), small_plans().at(plan)), arena()).save_without_map(),
         ref_to(saved));
  const std::vector<std::string_view> steps = split(path, '.');
  std::string& packed =
      steps[0] == "state" ? saved.state : (steps[0] == "orders" ? saved.pending_orders : saved.memories[0]);
  Value value;
  unpack(packed, ref_to(value));
  value = with_part(value, std::span(steps).subspan(1), parse_json(json));
  packed = pack(ref_to(value));
  return seal(format, ref_to(saved));
}

TEST(ResealedSave, IsRefusedIfItCouldBreakAGameOrAnAgent) {
  const std::vector<std::tuple<int, const char*, const char*, const char*>> damages{
      {0, "state.players", "[]", "parts disagree"},
      {0, "state.players.0.last_saw", "[0]", "parts disagree"},
      {0, "state.players.0.aim", R"({"target":2})", "parts disagree"},
      {0, "state.players.0.aim", R"({"target":0})", "parts disagree"},
      {0, "state.players.0.position.x", "1e39", "must be a finite number"},
      {0, "state.players.1.tally.shots_fired", "2147483647", "parts disagree"},
      {0, "state.grenades", R"([{"thrower":-1}])", "parts disagree"},
      {0, "state.ending", R"({"winner":2})", "parts disagree"},
      {0, "state.tick", "2147483647", "tick must be from 0"},
      {0, "orders", "[[]]", "parts disagree"},
      {1, "memory.threat.columns", "0", "columns must be from 1"},
      {2, "state.returns", "[]", "parts disagree"},
      {2, "state.builders.0.home", "3", "parts disagree"},
      {2, "state.builders.0.stock", "-1", "stock must be from 0"},
      {4, "memory.lessons.actions", "0", "actions must be from 1"}};
  for (const auto& [plan, path, json, cause] : damages) {
    const std::string bytes = save_with(plan, path, json);
    EXPECT_THAT(test::refusal_of([&] { Match::load(games(), bytes, arena()); }),
                testing::AllOf(HasSubstr("the saved match is corrupt"), HasSubstr(cause)))
        << path;
  }
}

TEST(ResealedSave, KeepsOnlyTheOrdersThatTheRulesAccept) {
  Match match =
      Match::load(games(), save_with(0, "orders.0", R"([{"do":"aim","target":77},{"do":"melee"}])"), arena());
  match.step();
  const Value orders = to_value(match.last_orders()).list()[0];
  EXPECT_EQ(to_json(orders.list().at(0)), R"({"do":"melee"})");
  EXPECT_THAT(to_json(orders), testing::Not(HasSubstr("77")));
}

TEST(ResealedSave, MayHoldAnInfinityWhereNoRangeIsDeclared) {
  EXPECT_EQ(Match::load(games(), save_with(0, "memory.next_talk", "1e39"), arena()).tick(), 0);
}

}  // namespace
}  // namespace holmgang::fuzz

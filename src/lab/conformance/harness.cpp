#include "lab/conformance/harness.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/binary.hpp"
#include "hosting/team_count.hpp"
#include "lab/conformance/random_values.hpp"

namespace holmgang::conformance {
namespace {

std::string excerpt(const Value& value) {
  constexpr std::size_t longest = 80;
  const std::string json = to_json(value);
  return json.size() > longest ? json.substr(0, longest) + "..." : json;
}

/// The values must differ.
std::string difference(const std::string& path, const Value& one, const Value& other) {
  if (one.get<Value::Object>() != nullptr && other.get<Value::Object>() != nullptr) {
    for (const auto& [key, member] : one.object()) {
      const Value* counterpart = other.find(key);
      if (counterpart != nullptr && *counterpart != member)
        return difference(fmt::format("{}.{}", path, key), member, *counterpart);
    }
  } else if (one.get<Value::List>() != nullptr && other.get<Value::List>() != nullptr) {
    const Value::List &items = one.list(), &others = other.list();
    if (items.size() != others.size())
      return fmt::format("{} differs in length: {} against {}", path, items.size(), others.size());
    const auto index = std::ranges::mismatch(items, others).in1 - items.begin();
    return difference(fmt::format("{}[{}]", path, index), items[index], others[index]);
  }
  return fmt::format("{} differs: {} against {}", path, excerpt(one), excerpt(other));
}

[[noreturn]] void fail_at(const Match& match, std::int64_t tick, const std::string& message) {
  throw std::runtime_error(fmt::format("seed {}, tick {}: {}", match.config().seed, tick, message));
}

std::string encoded_state(const Match& match) {
  std::string bytes;
  encode(match.state(), bytes);
  return bytes;
}

Value decoded_state(const Match& match, const std::string& bytes) {
  ByteReader reader(bytes);
  return decode(parse_schema(schema_text(*match.state().type)), reader);
}

}  // namespace

std::vector<Check> all_checks() {
  std::vector<Check> all;
  for (const auto group :
       {determinism_checks, play_checks, leak_checks, encoder_checks, task_checks, card_checks})
    std::ranges::copy(group(), std::back_inserter(all));
  return all;
}

Harness::Harness(const Registry& games, MatchSpec spec, int turns)
    : registry(games),
      game(games.game(spec.plan.game)),
      spec_(std::move(spec)),
      turns_(turns),
      external_(start_first()) {}

Match Harness::start_first() {
  spec_.plan.teams.resize(fewest_teams(game, game.rules_with(spec_.plan.rules)));
  if (!spec_.map.empty()) return start(0, fresh_map());
  spec_.map = game.default_map;
  const auto is_size = [](const Setting& setting) { return setting.key == "size"; };
  if (std::ranges::any_of(spec_.map_settings, is_size)) return start(0, fresh_map());
  const Settings presets = game.map_presets(resolve(registry, spec_.plan).layout);
  const auto preset = std::ranges::find_if(presets, is_size);
  spec_.map_settings.insert(spec_.map_settings.begin(),
                            preset == presets.end() ? Setting{"size", "100"} : *preset);
  try {
    return start(0, fresh_map());
  } catch (const InputError&) {
    // The generator has no such size, or the game does not fit on it.
    spec_.map_settings.erase(spec_.map_settings.begin());
    return start(0, fresh_map());
  }
}

Outcome Harness::run(const Check& check) {
  if (check.needs == Needs::bots && game.agents.empty()) return {Status::skipped, "the game has no bots"};
  if (check.needs == Needs::encoder && game.encoder_options == nullptr)
    return {Status::skipped, "the game has no encoder"};
  try {
    outcome_ = {};
    check.run(*this);
    return outcome_;
  } catch (const std::exception& error) {
    return {Status::failed, error.what()};
  }
}

void Harness::warn_unless(bool thorough, const std::string& message) {
  if (!thorough && outcome_.status == Status::passed) outcome_ = {Status::warning, message};
}

Match Harness::start(Seed offset, SharedMap map, const std::vector<SeatSpec>& seats) const {
  MatchPlan plan = spec_.plan;
  plan.seed = (plan.seed + offset) % (max_seed + 1);
  plan.seats = seats;
  return {registry, resolve(registry, plan), std::move(map)};
}

std::vector<Match> Harness::bot_matches(Seed offset) const {
  const int count = external_match().layout().seats();
  std::vector<Match> all;
  for (std::size_t first = 0; first < game.agents.size(); first += count) {
    std::vector<SeatSpec> seats(count);
    for (Seat seat = 0; seat < count; ++seat)
      seats[seat] = {seat, {game.agents[(first + seat) % game.agents.size()].name}};
    all.push_back(start(offset, external_match().map(), seats));
  }
  return all;
}

std::vector<Match> Harness::matches(Seed offset) const {
  std::vector<Match> all = bot_matches(offset);
  if (all.empty()) return {start(offset, external_match().map())};
  MatchConfig mixed = all.front().config();
  for (std::size_t seat = 0; seat < mixed.seats.size(); seat += 2) mixed.seats[seat].agent.clear();
  all.emplace_back(registry, mixed, external_match().map());
  return all;
}

bool Harness::running(const Match& match) const {
  return !match.over() && match.tick() / match.layout().ticks_per_turn < turns_;
}

void Harness::order_at_random(Match& match, Seed salt) const {
  Random random(derive_seed(salt, "orders", match.tick()));
  for (Seat seat = 0; seat < match.layout().seats(); ++seat) {
    if (match.config().seats[seat].agent.empty()) match.submit(seat, plausible(*game.action, random));
  }
}

void Harness::advance(Match& match) const {
  order_at_random(match);
  step(match);
}

Course Harness::play(Match& match, const std::function<void()>& after_tick) const {
  std::vector<std::string> states{encoded_state(match)};
  while (running(match)) {
    advance(match);
    after_tick();
    states.push_back(encoded_state(match));
  }
  return {std::move(states), match};
}

void fail(const Match& match, const std::string& message) { fail_at(match, match.tick(), message); }

void step(Match& match) {
  try {
    match.step();
  } catch (const std::exception& error) {
    fail(match, fmt::format("step threw: {}", error.what()));
  }
}

void expect_equal(const Match& match, const std::string& path, const Value& one, const Value& other) {
  if (one != other) fail(match, difference(path, one, other));
}

void expect_same_state(const Match& one, const Match& other) {
  if (one.hash() != other.hash())
    fail(one, difference("state", to_value(one.state()), to_value(other.state())));
}

void expect_same_course(const Course& one, const Course& other) {
  const auto [state, counterpart] = std::ranges::mismatch(one.states, other.states);
  if (state != one.states.end() && counterpart != other.states.end()) {
    fail_at(one.end, one.end.tick() + 1 - (one.states.end() - state),
            difference("state", decoded_state(one.end, *state), decoded_state(one.end, *counterpart)));
  }
  expect_equal(one.end, "the last tick", one.end.tick(), other.end.tick());
  expect_equal(one.end, "result", to_value(ref_to(one.end.result())), to_value(ref_to(other.end.result())));
}

void expect_in_range(Match& match) {
  const auto expect_valid = [&](const std::string& what, ConstRef shown) {
    if (const auto fault = find_invalid(shown)) fail(match, fmt::format("{}: {}", what, *fault));
  };
  expect_valid("frame", match.frame());
  expect_valid("events", match.last_events());
  expect_valid("result", ref_to(match.result()));
  for (Seat seat = 0; seat < match.layout().seats(); ++seat)
    expect_valid(of_seat(seat, "observation"), match.observe(seat, Sensors::cheap));
}

void expect_no_faults(Match& match) {
  for (Seat seat = 0; seat < match.layout().seats(); ++seat) {
    if (const detail::AgentSlot& slot = match.slot(seat); slot.crashed || slot.invalid_actions > 0) {
      fail(match, fmt::format("{} in seat {} {}: {}", match.config().seats[seat].name, seat,
                              slot.crashed ? "crashed" : "was refused", slot.error));
    }
  }
}

std::string of_seat(Seat seat, std::string_view what) { return fmt::format("seat {}'s {}", seat, what); }

}  // namespace holmgang::conformance

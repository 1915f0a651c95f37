#include "conformance.hpp"

#include <algorithm>
#include <set>

#include "random_values.hpp"

namespace holmgang::test {
namespace {

std::vector<std::string> game_names() {
  const Registry registry = all_games();
  std::vector<std::string> names(registry.games().size());
  std::ranges::transform(registry.games(), names.begin(), &GameEntry::name);
  return names;
}

/// Ticks before, on and between turns, early and late.
bool is_checkpoint(const Match& match) {
  const int turn = match.layout().ticks_per_turn;
  return std::set{0, 1, 10 * turn, 25 * turn + 1, 50 * turn - 1}.contains(match.tick());
}

}  // namespace

std::string test_name(const testing::TestParamInfo<std::string>& game) {
  std::string name = game.param;
  std::ranges::replace(name, '-', '_');
  return name;
}

INSTANTIATE_TEST_SUITE_P(EveryGame, Conformance, testing::ValuesIn(game_names()), test_name);

const Registry& Conformance::registry() {
  static const Registry games = all_games();
  return games;
}

SharedMap Conformance::fresh_map() {
  return registry().generator(game().default_map).generate({{"size", "100"}}, 1);
}

MatchPlan Conformance::external_plan(Seed seed) {
  constexpr std::size_t most_teams = 100;
  MatchPlan plan{.game = game().name, .teams = std::vector<AgentSpec>(2), .seed = seed};
  while (true) {
    try {
      resolve(registry(), plan);
      return plan;
    } catch (const InputError&) {
      if (plan.teams.size() == most_teams) throw;
      plan.teams.emplace_back();
    }
  }
}

Match Conformance::external_match(Seed seed) const {
  return {registry(), resolve(registry(), external_plan(seed)), map_};
}

std::vector<Match> Conformance::bot_matches(Seed seed) const {
  const std::vector<AgentEntry>& agents = game().agents;
  const int seats = resolve(registry(), external_plan(seed)).layout.seats();
  std::vector<Match> all;
  for (std::size_t first = 0; first < agents.size(); first += seats) {
    MatchPlan plan = external_plan(seed);
    for (Seat seat = 0; seat < seats; ++seat)
      plan.seats.push_back({seat, {agents[(first + seat) % agents.size()].name}});
    all.emplace_back(registry(), resolve(registry(), plan), map_);
  }
  return all;
}

std::vector<Match> Conformance::matches(Seed seed) const {
  std::vector<Match> all = bot_matches(seed);
  MatchConfig mixed = all.empty() ? external_match(seed).config() : all.front().config();
  for (std::size_t seat = 0; seat < mixed.seats.size(); seat += 2) mixed.seats[seat].agent.clear();
  all.emplace_back(registry(), mixed, map_);
  return all;
}

bool Conformance::running(const Match& match) {
  return !match.over() && match.tick() < most_turns * match.layout().ticks_per_turn;
}

int Conformance::order_at_random(Match& match, Seed salt) {
  Random random(derive_seed(salt, "orders", match.tick()));
  int accepted = 0;
  for (Seat seat = 0; seat < match.layout().seats(); ++seat) {
    if (match.config().seats[seat].agent.empty() && match.submit(seat, plausible(*game().action, random)))
      ++accepted;
  }
  return accepted;
}

void Conformance::advance(Match& match) {
  order_at_random(match);
  match.step();
}

std::vector<std::uint64_t> Conformance::play(Match& match, const std::function<void()>& after_tick) {
  std::vector<std::uint64_t> hashes{match.hash()};
  while (running(match)) {
    advance(match);
    after_tick();
    hashes.push_back(match.hash());
  }
  return hashes;
}

void Conformance::expect_same_course(Match& original, const std::function<Match(const Match&)>& duplicate) {
  std::vector<Match> duplicates;
  while (running(original)) {
    if (is_checkpoint(original)) {
      for (Seed salt = 1; salt <= 3; ++salt) {
        order_at_random(original, salt);
        for (Match& earlier : duplicates) order_at_random(earlier, salt);
      }
      duplicates.push_back(duplicate(original));
    }
    advance(original);
    for (std::size_t i = 0; i < duplicates.size(); ++i) {
      advance(duplicates[i]);
      ASSERT_EQ(duplicates[i].hash(), original.hash()) << "duplicate " << i << ", tick " << original.tick();
    }
  }
  ASSERT_FALSE(duplicates.empty());
  for (const Match& other : duplicates) {
    EXPECT_EQ(result_of(other), result_of(original));
    for (Seat seat = 0; seat < original.layout().seats(); ++seat)
      EXPECT_EQ(other.agent_state(seat), original.agent_state(seat));
  }
}

}  // namespace holmgang::test

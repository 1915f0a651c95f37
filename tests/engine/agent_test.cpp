#include <set>

#include "holmgang/engine/replay.hpp"
#include "matches.hpp"
#include "truffles.hpp"

namespace holmgang::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;
using truffles::Player;

/// Keeps its count outside any `memory`.
struct Counter {
  int turns = 0;
  void act(Player& me) { me.report(std::to_string(++turns)); }
};

struct CounterWithParameters : Counter {
  truffles::Sniffer::Parameters parameters;
};

struct CounterBesideMemory : Counter {
  truffles::Sniffer::Memory memory;
};

struct OnlyParameters {
  truffles::Sniffer::Parameters parameters;
  void act(Player& me) const { me.report(std::to_string(parameters.patience)); }
};

struct Dice {
  static void act(Player& me) { me.report(std::to_string(me.random().bits())); }
};

struct Clumsy {
  static void act(Player& me) {
    me.can(truffles::Shove{77});
    me.order(truffles::Shove{77});
    me.report(me.order(truffles::Walk{std::numeric_limits<float>::quiet_NaN()}).reason());
  }
};

/// Would walk from its second turn on.
struct ThrowsOnce {
  truffles::Sniffer::Memory memory;
  void act(Player& me) {
    if (memory.turns_on_course++ == 0) throw std::runtime_error("lost the scent");
    me.order(truffles::Walk{0});
  }
};

struct ThrowsANumber {
  static void act(Player& /*me*/) { throw 42; }
};

/// Looks for a scent without asking for the costly sensors.
struct Thrifty {
  static void act(Player& me) {
    me.order(truffles::Walk{me.observation().scent.value_or(me.random().direction())});
  }
};

template <class Bot>
Registry with_agent() {
  Registry registry = all_games();
  registry.add_agent<Bot>("bot", "");
  return registry;
}

template <class Bot>
Match match_of(Seed seed = 1) {
  return start(with_agent<Bot>(), truffle_plan("bot", seed));
}

TEST(Agent, IsAskedOnceATurnWhileItsSeatIsActive) {
  Match match = match_of<Counter>();
  finish(match);
  EXPECT_EQ(match.agent_state(0), "60");
  EXPECT_EQ(match.agent_state(1), "56");  // It joins during the fourth turn.
}

TEST(Agent, GetsItsParameters) {
  MatchPlan plan = truffle_plan("bot");
  plan.teams[1].settings = {{"patience", "9"}};
  Match match = start(with_agent<OnlyParameters>(), plan);
  match.step();
  EXPECT_EQ(match.agent_state(0), "4");
  EXPECT_EQ(match.agent_state(2), "9");
}

TEST(Agent, SharesItsSeedWithNoSeatMatchOrMap) {
  std::set<std::string> draws;
  std::size_t count = 0;
  const auto add = [&](const std::string& draw) {
    draws.insert(draw);
    ++count;
  };
  // Neighbouring seeds, which `seed + seat` would mix up.
  for (const Seed seed : {1, 2, 3}) {
    MatchPlan plan = truffle_plan("bot", seed);
    plan.rules = {{"team_size", "1"}};
    Match match = start(with_agent<Dice>(), plan);
    match.step();
    for (const Seat seat : {0, 1, 2}) add(match.agent_state(seat));
    add(std::to_string(Random(seed).bits()));
    for (const char* purpose : {"game", "surface", "objects"})
      add(std::to_string(Random(derive_seed(seed, purpose)).bits()));
  }
  EXPECT_EQ(draws.size(), count);
}

TEST(Agent, IsChargedForRefusedOrdersButNotForAsking) {
  Match match = match_of<Clumsy>();
  match.step();
  EXPECT_EQ(match.result().teams[0].players[0].faults.invalid_actions, 2);
  EXPECT_EQ(match.agent_state(0), "direction must be a finite number");
  EXPECT_EQ(to_value(match.last_orders()).list()[0], Value(Value::List{}));
}

TEST(Agent, HasItsRefusedOrdersInTheReplay) {
  Match match = match_of<Clumsy>();
  Recorder recorder(match);
  Match(match).step();  // A copy has no journal.
  match.step();
  recorder.record();
  std::vector<JournalEntry> journal = Replay::decode(recorder.bytes()).journal();
  std::erase_if(journal, [](const JournalEntry& entry) { return entry.seat != 0; });
  ASSERT_EQ(journal.size(), 2U);
  EXPECT_EQ(journal[0].kind, JournalKind::refused);
  EXPECT_EQ(journal[0].text, match.result().teams[0].players[0].error);
  EXPECT_NE(journal[0].order.find("do"), nullptr);
}

TEST(Agent, SensesTheSameWhateverOthersHaveRead) {
  Match unread = match_of<Thrifty>();
  Match read = unread;
  while (!read.over()) {
    for (Seat seat = 0; seat < read.layout().seats(); ++seat) read.observe(seat, Sensors::all);
    read.step();
    unread.step();
    ASSERT_EQ(read.hash(), unread.hash()) << "tick " << read.tick();
  }
}

TEST(Agent, ThatThrowsIsMarkedCrashedAndTheMatchEnds) {
  const Registry registry = with_agent<ThrowsOnce>();
  MatchPlan plan = truffle_plan();
  plan.seats = {{0, {"bot"}}};
  Match match = start(registry, plan);
  const Value position = to_value(match.observe(0))["position"];
  match.step();
  match = Match::load(registry, match.save());
  finish(match);

  const MatchResult result = match.result();
  EXPECT_EQ(result.end, "dusk");
  EXPECT_TRUE(result.teams[0].players[0].faults.crashed);
  EXPECT_EQ(result.teams[0].players[0].error, "lost the scent");
  EXPECT_FALSE(result.teams[0].players[1].faults.crashed);
  EXPECT_EQ(match.agent_state(0), "crashed");
  EXPECT_EQ(to_value(match.observe(0))["position"], position);
}

TEST(Agent, ThatForfeitsCannotWinAndTheOthersPlayOn) {
  const Registry registry = with_agent<ThrowsOnce>();
  const auto result_with = [&](const std::vector<int>& crashing_teams, Seed seed) {
    MatchPlan plan = truffle_plan("sniffer", seed);
    const std::vector<int> teams = resolve(registry, plan).layout.team_of_seat;
    for (const int team : crashing_teams)
      plan.seats.push_back({static_cast<Seat>(std::ranges::find(teams, team) - teams.begin()), {"bot"}});
    Match match = start(registry, plan);
    match.forfeit_on_crash();
    finish(match);
    return Match(match).result();
  };
  // The crashed pig's teammates go on finding truffles.
  for (Seed seed = 1; seed <= 8; ++seed) {
    const MatchResult one_out = result_with({0}, seed);
    EXPECT_EQ(one_out.end, "dusk");
    const double lead = one_out.teams[1].score - one_out.teams[2].score;
    EXPECT_EQ(one_out.winner, lead == 0 ? std::nullopt : std::optional(lead > 0 ? 1 : 2));
  }
  const MatchResult two_out = result_with({0, 2}, 1), all_out = result_with({0, 1, 2}, 1);
  EXPECT_EQ(std::tuple(two_out.end, two_out.winner, two_out.turns), std::tuple("forfeit", 1, 1));
  EXPECT_EQ(std::tuple(all_out.end, all_out.winner), std::tuple("forfeit", std::nullopt));
}

TEST(Agent, ThatThrowsNoStandardExceptionIsMarkedCrashedToo) {
  Match match = match_of<ThrowsANumber>();
  ASSERT_NO_THROW(finish(match));
  EXPECT_TRUE(match.result().teams[0].players[0].faults.crashed);
}

TEST(Agent, WithoutAMemoryIsCopiedButNotSaved) {
  Match match = match_of<Counter>();
  match.step();
  Match copy = match;
  step(copy, truffles::ticks_per_turn);
  EXPECT_EQ(copy.agent_state(0), "2");
  EXPECT_THAT([&] { match.save(); },
              ThrowsMessage<std::logic_error>(HasSubstr("agent 'bot' cannot be saved")));
}

TEST(Agent, WithDataBesideItsParametersIsNotSaved) {
  EXPECT_THROW(match_of<CounterWithParameters>().save(), std::logic_error);
}

TEST(Agent, WithDataBesideItsMemoryIsNotSaved) {
  EXPECT_THROW(match_of<CounterBesideMemory>().save(), std::logic_error);
}

TEST(Agent, WithNothingToRememberIsSaved) {
  EXPECT_NO_THROW(Match::load(with_agent<Dice>(), match_of<Dice>().save()));
  EXPECT_NO_THROW(Match::load(with_agent<OnlyParameters>(), match_of<OnlyParameters>().save()));
}

}  // namespace
}  // namespace holmgang::test

#include <fmt/core.h>

#include <thread>

#include "holmgang/cli.hpp"
#include "lab/conformance/harness.hpp"
#include "matches.hpp"

namespace holmgang::purses {
namespace {

// Two players add to their secret purses. The rule `fault` gives the game one of its authors' usual mistakes.

struct Money {
  float coins = 0;
  void fields(Fields& f) { f("coins", coins).range(0, 1e6); }
};
struct Save : Money {
  void fields(Fields& f) {
    f.tag("do", "save");
    f("coins", coins).range(0, 10);
  }
};
struct Multiply : Money {
  void fields(Fields& f) {
    f.tag("is", "multiply");
    f("coins", coins);
  }
};
struct Earned : Money {
  void fields(Fields& f) {
    f.tag("type", "earned");
    f("coins", coins);
  }
};

thread_local float glimpse = 0;

struct Api {
  static constexpr const char* name = "purses";
  struct Rules {
    std::string fault;
    void fields(Fields& f) { f("fault", fault); }
  };
  using Briefing = Nothing;
  using Observation = Money;
  using Action = std::variant<Save>;
  using Query = std::variant<Multiply>;
  using Answer = Query;

  static Verdict check(const Rules& rules, const Briefing& /*briefing*/, const Money& /*mine*/,
                       std::span<const Action> earlier, const Action& /*action*/) {
    if (rules.fault == "check") return Verdict::refused(std::to_string(glimpse));
    return earlier.empty() ? Verdict::accepted()
                           : Verdict::refused(rules.fault == "mute" ? "" : "once a turn");
  }
};

struct Purses : Api {
  static constexpr const char *summary = "", *default_map = "pasture";
  static constexpr int rules_version = 1;
  using Player = BasicPlayer<Api>;
  using Setup = holmgang::Setup<Purses>;
  using SeatOptions = Nothing;
  using World = Nothing;
  using Stats = Nothing;
  using Event = std::variant<Earned>;
  using Frame = Money;

  struct State {
    Random random;
    std::vector<float> purses{0, 0};
    std::optional<Ending> ending;
    mutable float unlisted = 0;
    std::shared_ptr<float> shared = std::make_shared<float>();

    void fields(Fields& f) {
      f("random", random);
      f("purses", purses);
    }
  };

  static Layout layout(const Rules& /*rules*/, int /*teams*/) { return {{"one", "other"}, {0, 1}}; }
  static std::shared_ptr<const World> prepare(const Setup& /*setup*/) { return nullptr; }
  static State start(const Setup& /*setup*/, Seed seed) { return {Random(seed)}; }
  static bool active(const State& /*state*/, Seat /*seat*/) { return true; }
  static const std::optional<Ending>& ending(const State& state) { return state.ending; }
  static double score(const State& state, const Setup& /*setup*/, Seat seat) { return state.purses[seat]; }
  static Stats stats(const State& /*state*/, const Setup& /*setup*/, Seat /*seat*/) { return {}; }
  static Briefing brief(const Setup& /*setup*/, Seat /*seat*/) { return {}; }

  static void step(State& state, const Setup& setup, const Orders<Action>& orders,
                   std::vector<Event>& events) {
    static float global = 0;
    static const std::thread::id first_thread = std::this_thread::get_id();
    const std::string& fault = setup.rules.fault;
    for (const Seat seat : {0, 1})
      state.purses[seat] += orders[seat].empty() ? 0 : std::get<0>(orders[seat][0]).coins;
    float& purse = state.purses[1];
    purse += state.random.uniform() + state.unlisted;
    if (fault == "global") purse += ++global;
    if (fault == "pointer") purse += ++*state.shared;
    if (fault == "unlisted") ++state.unlisted;
    if (fault == "thread" && std::this_thread::get_id() != first_thread) ++purse;
    if (fault == "nan") purse = std::sqrt(-purse);
    if (fault == "event") events.emplace_back(Earned{{purse}});
    if (fault == "throw") throw std::logic_error("a slip");
  }

  /// What the seat is shown by one of the game's functions: its own purse, unless that function leaks.
  static float shown(const State& state, const Setup& setup, Seat seat, std::string_view function) {
    return state.purses[setup.rules.fault == function ? 1 - seat : seat];
  }
  static void observe(const State& state, const Setup& setup, Seat seat, Money& mine) {
    glimpse = state.purses[1 - seat];
    if (setup.rules.fault == "leftover" && state.purses[seat] < 1) return;
    mine = {shown(state, setup, seat, "observe")};
  }
  static bool senses(const State& /*state*/, const Setup& /*setup*/, Seat /*seat*/, const Event& /*event*/) {
    return true;
  }
  static Answer answer(const State& state, const Setup& setup, Seat seat, const Query& query) {
    const float product = std::get<0>(query).coins * (1 + shown(state, setup, seat, "answer"));
    return Multiply{{setup.rules.fault == "overflow" ? product : std::clamp(product, -1e9F, 1e9F)}};
  }
  static Frame frame(const State& state, const Setup& setup, std::optional<Seat> seat) {
    static float drawn = 0;
    if (setup.rules.fault == "mutable") ++state.unlisted;
    if (setup.rules.fault == "animation") return {++drawn};
    return {seat ? shown(state, setup, *seat, "frame") : state.purses[0] + state.purses[1]};
  }
  static void resample_hidden(State& state, const Setup& setup, Seat seat, Random& random) {
    if (setup.rules.fault == "open") return;
    if (setup.rules.fault != "kept") state.random = Random(random.bits());
    if (setup.rules.fault != "stale")
      state.purses[1 - seat] = setup.rules.fault == "debt" ? -1 : random.uniform();
  }
  static void spots(const State& /*state*/, const Setup& setup, const std::vector<Event>& /*events*/,
                    std::vector<Spot>& all) {
    if (setup.rules.fault == "spot") all.push_back({});
  }

  struct Rows : EncoderFor<Purses> {
    Rows()
        : EncoderFor(
              {.observation = {{"me", 1, {{"alive"}, {"coins"}}}}, .actions = {{"save", {"no", "yes"}}}}) {}
    void observe(const Perspective<Purses>& seat, std::span<float> row,
                 std::span<std::uint8_t> /*mask*/) const override {
      row[0] = 1;
      row[1] = shown(seat.state, seat.setup, seat.seat, "encode") /
               (seat.setup.rules.fault == "unscaled" ? 1 : 1e6F);
    }
    void act(const Perspective<Purses>& seat, std::span<const int> choices) const override {
      if (choices[0] == 1 && seat.setup.rules.fault == "unmasked") seat.me.order(Save{});
    }
    void merits(const State& /*state*/, const Setup& /*setup*/, std::span<double> /*merits*/) const override {
    }
    void survey(const State& /*state*/, const Setup& /*setup*/, std::span<float> /*row*/) const override {}
  };
  static std::unique_ptr<EncoderFor<Purses>> encoder(const Rules& /*rules*/, const Layout& /*layout*/,
                                                     const Nothing& /*options*/) {
    return std::make_unique<Rows>();
  }
  static constexpr GameHooks<Purses> hooks() {
    return {.senses = senses, .encoder = encoder, .spots = spots};
  }
};

struct Saver {
  static void act(Purses::Player& me) {
    me.report("saving");
    me.order(Save{{me.rules().fault == "greed" ? 11.F : 1.F}});
  }
};

/// What the checks that do not pass have to say, as "NAME STATUS: MESSAGE".
std::vector<std::string> findings(const MatchPlan& plan, std::string_view only = "", bool with_bots = true) {
  Registry registry = test::all_games();
  registry.add_game<Purses>();
  if (with_bots) registry.add_agent<Saver>("saver", "");
  conformance::Harness harness(registry, {plan});
  std::vector<std::string> found;
  for (const conformance::Check& check : conformance::all_checks()) {
    if (!only.empty() && only != check.name) continue;
    if (const auto [status, message] = harness.run(check); status != conformance::Status::passed)
      found.push_back(fmt::format("{} {}: {}", check.name, name_of(status), message));
  }
  return found;
}

TEST(Conformance, ASoundGamePassesAllThatApplies) {
  using testing::StartsWith;
  EXPECT_THAT(findings({.game = "purses"}), testing::IsEmpty());
  EXPECT_THAT(findings({.game = "purses"}, "", false),
              testing::ElementsAre("bots skipped: the game has no bots"));
  EXPECT_THAT(findings({.game = "truffles", .seed = 1}),
              testing::ElementsAre(StartsWith("encoder skipped"), StartsWith("encoder-leaks skipped"),
                                   StartsWith("masks skipped")));
}

TEST(Conformance, EachFaultIsFoundAndPlaced) {
  for (const auto& [fault, finding] : std::initializer_list<std::pair<std::string, std::string>>{
           {"global", "seeds failed: seed 1, tick 1: state.purses[1] differs"},
           {"leftover", "observations failed: seed 1, tick 6: seat 0's reused observation.coins differs"},
           {"pointer", "copies failed: seed 1, tick 1: state.purses[1] differs"},
           {"unlisted", "saves failed: seed 1, tick 2: state.purses[1] differs"},
           {"mutable", "reading failed: seed 1, tick 1: state.purses[1] differs"},
           {"animation", "replays failed: seed 1, tick 80: at 0 s (tick 0) the frame differs"},
           {"thread", "threads failed: seed 1, tick 1: state.purses[1] differs"},
           {"nan", "actions failed: seed 1, tick 1: frame: coins"},
           {"throw", "actions failed: seed 1, tick 0: step threw: a slip"},
           {"mute", "bad-actions failed: seed 1, tick "},
           {"overflow", "bad-queries failed: seed 1, tick "},
           {"greed", "bots failed: seed 1, tick 1: saver in seat 0 was refused: coins"},
           {"spot", "report failed: seed 1, tick 80: a spot has heat map 0"},
           {"observe", "leaks failed: seed 1, tick 0: seat 0's observation.coins differs: 0"},
           {"frame", "leaks failed: seed 1, tick 0: seat 0's frame.coins differs: 0"},
           {"answer", "leaks failed: seed 1, tick 0: seat 0's answer to {"},
           {"check", "leaks failed: seed 1, tick 0: seat 0's verdict on {"},
           {"event", "event-leaks failed: seed 1, tick 1: seat 0's events tell"},
           {"open", "leaks warning: resample_hidden changes nothing"},
           {"stale", "samples failed: seed 1, tick 1: seat 0's sample: state.purses[1] differs"},
           {"kept", "samples failed: seed 1, tick 0: state.random stays as it was"},
           {"debt", "sampled-play failed: seed 1, tick 7: "},
           {"unscaled", "encoder failed: seed 1, tick 3: seat 1's row: me.coins is 1."},
           {"encode", "encoder-leaks failed: seed 1, tick 0: seat 0's me.coins differs"},
           {"unmasked", "masks failed: seed 1, tick "}}) {
    const MatchPlan plan{.game = "purses", .seed = 1, .rules = {{"fault", fault}}};
    EXPECT_THAT(findings(plan, finding.substr(0, finding.find(' '))),
                testing::ElementsAre(testing::StartsWith(finding)));
  }
}

TEST(Conformance, NamesTheMaskedChoiceThatGivesAnOrder) {
  EXPECT_THAT(findings({.game = "purses", .rules = {{"fault", "unmasked"}}}, "masks"),
              testing::ElementsAre(testing::HasSubstr("masked choice 'yes' of 'save'")));
}

TEST(Conformance, AFailureSaysHowToReproduceIt) {
  Registry registry = test::all_games();
  registry.add_game<Purses>();
  const std::array arguments{"build/purses", "conform", "purses", "actions", "--set=fault=nan"};
  testing::internal::CaptureStdout();
  EXPECT_EQ(run_cli(registry, arguments.size(), arguments.data()), 1);
  EXPECT_THAT(testing::internal::GetCapturedStdout(),
              testing::HasSubstr("To reproduce: build/purses conform purses actions --turns 80 --seed 1 "
                                 "--map pasture --set map.size=100 --set fault=nan\n"));
}

TEST(Conformance, TheMapIsSmallUnlessTheGameOrTheUserSetsItsSize) {
  const Registry registry = test::all_games();
  const auto size_for = [&](const MatchSpec& spec) {
    return conformance::Harness(registry, spec).external_match().map()->terrain().size().x;
  };
  EXPECT_EQ(size_for({{"truffles"}}), 100);
  EXPECT_EQ(size_for({{"tanks"}}), 120);
  EXPECT_EQ(size_for({{"tanks"}, "", {{"size", "90"}}}), 90);
}

}  // namespace
}  // namespace holmgang::purses

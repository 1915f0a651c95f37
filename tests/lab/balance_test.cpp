#include "lab/balance/balance.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cmath>

#include "holmgang/built_ins.hpp"
#include "holmgang/core/text.hpp"
#include "holmgang/core/toml.hpp"
#include "lab/balance/presets.hpp"
#include "lab/balance/summary.hpp"
#include "support/scratch.hpp"

namespace holmgang::lab::balancing {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Response = std::function<double(double)>;

double logistic(double x) { return 1 / (1 + std::exp(-x)); }
double like_idling(double x) { return 0.758 * std::exp(-4 * x); }

/// Decides matches by lot. The agent called "tuned" wins with a known chance, which each map shifts.
class KnownResponse final : public Runner {
 public:
  /// Of the last setting.
  explicit KnownResponse(const Response& response)
      : response_([response](const Settings& all) { return response(std::stod(all.back().value)); }) {}
  /// Of the settings with these keys, whatever their kind.
  KnownResponse(const std::vector<std::string>& keys, const std::function<double(const Point&)>& response)
      : response_([=](const Settings& all) {
          Point point;
          point.reserve(keys.size());
          for (const std::string& key : keys)
            point.push_back(std::stod(std::ranges::find(all, key, &Setting::key)->value));
          return response(point);
        }) {}

  void play(const BatchSource& next, const OutcomeSink& take) override {
    std::vector<Outcome> outcomes;
    while (const std::optional<Batch> batch = next()) {
      for (const Fixture& fixture : batch->fixtures) outcomes.push_back(outcome_of(*batch, fixture));
      if (keeps_batches) batches.push_back(*batch);
    }
    if (backwards) std::ranges::reverse(outcomes);
    for (const Outcome& outcome : outcomes) take(outcome);
  }

  double map_sway = 0.25;  ///< The most that a map moves the chance, as a share of its distance from 0 or 1.
  double draws = 0;
  bool backwards = false;
  bool keeps_batches = false;
  std::vector<Batch> batches;
  std::function<void(const Fixture&, PlayerResult&)> blame;

 private:
  Outcome outcome_of(const Batch& batch, const Fixture& fixture) const {
    const int teams = static_cast<int>(fixture.teams.size());
    const auto tuned = std::ranges::find(fixture.teams, "tuned", &AgentSpec::name);
    const int side = static_cast<int>(tuned - fixture.teams.begin());
    Settings all = tuned->settings;
    for (const Settings& more : {fixture.rules, batch.map_settings})
      all.insert(all.end(), more.begin(), more.end());
    const double usual = response_(all);
    const double chance =
        usual + Random(batch.map_seed).uniform(-1, 1) * map_sway * std::min(usual, 1 - usual);
    Random random(fixture.seed + side);
    Outcome outcome{fixture.id};
    outcome.result.teams.resize(teams);
    if (random.uniform() >= draws)
      outcome.result.winner = random.uniform() < chance ? side : (side + 1) % teams;
    if (blame)
      blame(fixture, outcome.result.teams[side].players.emplace_back(PlayerResult{.agent = "tuned"}));
    return outcome;
  }

  std::function<double(const Settings&)> response_;
};

class Balancing : public testing::Test {
 protected:
  Request request_for(const std::string& tune, std::vector<double> targets, double tolerance = 0.08) const {
    return {plan, knobs_of(tune), std::move(targets), tolerance};
  }
  /// The ranges are parted by semicolons.
  Knobs knobs_of(const std::string& tune, bool whole = false) const {
    const std::vector<std::string_view> ranges = split(tune, ';');
    return parse_knobs(registry, {plan, map}, {ranges.begin(), ranges.end()}, whole);
  }
  Findings run(Runner& runner, const Request& request, TrialStore* store = nullptr) const {
    return balance(
        registry, runner, request,
        [](std::int64_t played, std::int64_t expected, const char* /*stage*/) {
          if (played > expected) ADD_FAILURE() << "the progress passed its end";
        },
        store);
  }
  Findings run(const Response& response, const Request& request) const {
    KnownResponse runner(response);
    return run(runner, request);
  }
  std::string refusal(const std::string& tune) const {
    return test::refusal_of([&] { knobs_of(tune); });
  }

  Registry registry = built_ins();
  MatchPlan plan{"steal-tower", {{.agent = "markov", .name = "tuned"}, {"casual"}}, 1};
  std::string map;
};

struct Shape {
  const char* name;
  Response response;
  std::vector<double> targets;
};

std::vector<Shape> response_shapes() {
  return {
      {"idling", like_idling, {0.25, 0.5, 0.75}},
      {"line", [](double x) { return 0.1 + 0.8 * x; }, {0.3, 0.8}},
      {"cliff", [](double x) { return logistic(300 * (x - 0.613)); }, {0.25, 0.5}},
      {"corner", [](double x) { return 0.1 + 0.8 * std::exp(-400 * x); }, {0.4}},
      {"plateau",
       [](double x) { return 0.45 * logistic(30 * (x - 0.15)) + 0.5 * logistic(30 * (x - 0.8)); },
       {0.45, 0.7}},
      {"stairs", [](double x) { return 0.1 + 0.1 * std::floor(x * 8.3); }, {0.4}},
      {"hill", [](double x) { return 0.2 + 0.6 * std::exp(-100 * (x - 0.44) * (x - 0.44)); }, {0.5, 0.78}}};
}

TEST_F(Balancing, LandsOnTargetsWhateverTheShape) {
  for (const auto& [name, response, targets] : response_shapes()) {
    for (const Answer& answer : run(response, request_for("idle_chance=0..1", targets)).answers) {
      EXPECT_TRUE(answer.reached) << name;
      EXPECT_NEAR(response(answer.value), answer.target, 0.08) << name;
    }
  }
}

// The figures of docs/performance.md.
TEST_F(Balancing, DISABLED_MissRates) {
  constexpr int runs = 200;
  for (const auto& [name, response, targets] : response_shapes()) {
    int unreached = 0, wrong = 0, covered = 0, repeated = 0, twisted = 0;
    double squares = 0;
    std::int64_t matches = 0, maps = 0;
    for (plan.seed = 0; plan.seed < runs; ++plan.seed) {
      const Findings findings = run(response, request_for("idle_chance=0..1", targets, 0.03));
      matches += findings.matches;
      maps += findings.maps;
      const Trend trend = trend_of(findings.samples);
      twisted += trend.rises && trend.falls ? 1 : 0;
      for (const Answer& answer : findings.answers) {
        const double truth = response(answer.value);
        const ai::Estimate rate = answer.measured.estimate();
        unreached += answer.reached ? 0 : 1;
        wrong += std::abs(truth - answer.target) > 0.03 ? 1 : 0;
        covered += rate.low <= truth && truth <= rate.high ? 1 : 0;
        repeated += answer.attempts - 1;
        squares += (truth - answer.target) * (truth - answer.target);
      }
    }
    const int answers = runs * static_cast<int>(targets.size());
    fmt::print(
        "{:8} of {} answers: {} not reached, {} truly off, {} second attempts, {} covered; error {:.2f} "
        "points; "
        "{} runs not monotonic; {} matches on {} maps\n",
        name, answers, unreached, wrong, repeated, covered, 100 * std::sqrt(squares / answers), twisted,
        matches / runs, maps / runs);
    EXPECT_LE(wrong, answers / 100) << name;
  }
}

TEST_F(Balancing, SaysWhenATargetIsOutOfReach) {
  const Request request = request_for("idle_chance=0..0.9", {0.95, 0.5});
  const Findings findings = run(like_idling, request);
  EXPECT_FALSE(findings.answers[0].reached);
  EXPECT_EQ(findings.answers[0].value, 0);
  EXPECT_TRUE(findings.answers[1].reached);
  EXPECT_THAT(notes_on(request, findings), ElementsAre(HasSubstr("95.0% is out of reach from 0 to 0.9")));
}

TEST_F(Balancing, SaysWhenTheResponseTurnsJumpsOrStaysLevel) {
  const Request request = request_for("idle_chance=0..1", {0.5});
  const auto notes = [&](const Response& response) { return notes_on(request, run(response, request)); };
  EXPECT_THAT(notes([](double x) { return 0.1 + 3 * x * (1 - x); }), ElementsAre(HasSubstr("not monotonic")));
  EXPECT_THAT(notes([](double x) { return x < 0.3 ? 0.2 : 0.8; }), ElementsAre(HasSubstr("jumps from")));
  EXPECT_THAT(notes([](double) { return 0.0; }),
              ElementsAre(HasSubstr("no clear effect"), HasSubstr("out of reach")));
}

TEST_F(Balancing, KeepsToWholeNumbers) {
  const Request request = request_for("level=1..5", {0.52, 0.8});
  const Findings findings = run([](double level) { return level < 4 ? level / 6 : 0.97; }, request);
  EXPECT_THAT(findings.samples, testing::SizeIs(5));
  EXPECT_EQ(findings.answers[0].value, 3);
  EXPECT_THAT(notes_on(request, findings), ElementsAre(HasSubstr("between 3 and 4 the win rate jumps")));
}

TEST_F(Balancing, CountsADrawAsHalf) {
  KnownResponse runner([](double x) { return x; });
  runner.draws = 0.5;
  EXPECT_NEAR(run(runner, request_for("idle_chance=0..1", {0.3}, 0.05)).answers[0].value, 0.1, 0.07);
}

TEST_F(Balancing, MeasuresOnUnseenMapsAndSeedsFromEverySide) {
  plan.teams.push_back({"greedy"});
  KnownResponse runner(like_idling);
  runner.keeps_batches = true;
  const Answer answer = run(runner, request_for("idle_chance=0..1", {0.4})).answers[0];
  std::set<Seed> maps;
  std::map<Seed, Seed> map_of_seed;
  std::array<int, 3> sides{};
  for (const Batch& batch : runner.batches) {
    EXPECT_TRUE(maps.insert(batch.map_seed).second);
    for (const Fixture& fixture : batch.fixtures) {
      EXPECT_EQ(map_of_seed.emplace(fixture.seed, batch.map_seed).first->second, batch.map_seed);
      for (const int side : {0, 1, 2}) sides.at(side) += fixture.teams[side].name == "tuned" ? 1 : 0;
    }
  }
  EXPECT_THAT(sides, testing::Each(sides[0]));
  std::int64_t in_last_batches = 0;
  for (std::int64_t i = 1; i <= answer.measured.maps(); ++i)
    in_last_batches += std::ssize((runner.batches.end() - i)->fixtures);
  EXPECT_EQ(answer.measured.matches(), in_last_batches);
}

TEST_F(Balancing, KeepsRolesWhereTeamsDiffer) {
  auto& game = const_cast<GameEntry&>(registry.game(plan.game));
  game.layout = [](const void* /*rules*/, int /*teams*/) { return Layout{{"a", "b"}, {0, 1}, 1, 1, false}; };
  KnownResponse runner(like_idling);
  runner.keeps_batches = true;
  run(runner, request_for("idle_chance=0..1", {0.4}, 0.2));
  for (const Batch& batch : runner.batches) {
    for (const Fixture& fixture : batch.fixtures) ASSERT_EQ(fixture.teams[0].name, "tuned");
  }
}

TEST_F(Balancing, ReportsFaultsAndIgnoresTheOrderOfOutcomes) {
  const Request request = request_for("idle_chance=0..1", {0.3, 0.6}, 0.15);
  KnownResponse runner(like_idling);
  runner.blame = [](const Fixture& fixture, PlayerResult& player) {
    player.faults.crashed = fixture.id % 10 == 3;
    player.error = fmt::format("in match {}", fixture.id);
  };
  const Value forwards = summary_of(request, run(runner, request), "");
  runner.backwards = true;
  EXPECT_EQ(to_json(summary_of(request, run(runner, request), "")), to_json(forwards));
  EXPECT_EQ(forwards["faults"].list().at(0)["error"].text(), "in match 3");

  runner.blame = [](const Fixture& fixture, PlayerResult& player) {
    player.faults.crashed =
        std::ranges::find(fixture.teams, "tuned", &AgentSpec::name)->settings[0].value == "0.5";
  };
  EXPECT_THAT(test::refusal_of([&] { run(runner, request); }),
              HasSubstr("'tuned' crashed in all 8 matches at idle_chance=0.5"));
}

TEST(BalanceSamples, IntervalsCoverTheTruthThoughMapsDecideMuch) {
  constexpr int runs = 400;
  Random random(5);
  int covered = 0;
  for (int i = 0; i < runs; ++i) {
    Sample sample;
    for (int map = 0; map < 20; ++map) {
      const float chance = random.uniform(0, 0.8F);
      for (int match = 0; match < 16; ++match) sample.add(map, random.chance(chance) ? 1 : 0);
    }
    covered += sample.estimate().low <= 0.4 && 0.4 <= sample.estimate().high ? 1 : 0;
  }
  EXPECT_NEAR(covered, 0.95 * runs, 0.03 * runs);
}

TEST_F(Balancing, ChecksTheKnobFirst) {
  EXPECT_THAT(refusal("idle_chanse=0..1"), HasSubstr("did you mean 'idle_chance'"));
  EXPECT_THAT(refusal("idle_chance=0..2"), HasSubstr("idle_chance"));
  EXPECT_THAT(refusal("idle_chance=0.5..0.5"), HasSubstr("must differ"));
  EXPECT_THAT(refusal("class=0..2"), HasSubstr("not a number"));
  EXPECT_THAT(refusal("level=1..2.5"), HasSubstr("whole numbers"));
  EXPECT_THAT(refusal("rules.idle_chance=0..1"), HasSubstr("unknown rule"));
  EXPECT_THAT(refusal("size=80..90"), HasSubstr("did you mean 'map.size'"));
  EXPECT_THAT(refusal("map.sise=80..90"), HasSubstr("did you mean 'size'"));
  EXPECT_THAT(refusal("map.size=1..90"), HasSubstr("size"));
  EXPECT_THAT(refusal("idle_chance=0..1;Idle-Chance=1..0"), HasSubstr("'idle_chance' is given twice"));
  EXPECT_THAT(refusal("a;b;c;d;e;f;g;h;i"), HasSubstr("at most 8"));
  for (const char* text :
       {"idle_chance", "=0..1", "idle_chance=0...9", "idle_chance=0-1", "idle_chance=0..nan"})
    EXPECT_THAT(refusal(text), HasSubstr("expected KEY=LOW..HIGH")) << text;
  EXPECT_EQ(knobs_of(" Idle-Chance = 0 .. .5")[0].key, "idle_chance");
  map = "level.hmap";
  EXPECT_THAT(refusal("map.size=80..90"), HasSubstr("the map is the file level.hmap"));
}

TEST_F(Balancing, GivesAProgramAnyKeyThatIsNoRule) {
  plan.teams[0] = {.settings = {{"level", "9"}}, .program = "bot.py"};
  EXPECT_FALSE(knobs_of("depth=1..8")[0].whole);
  EXPECT_TRUE(knobs_of("depth=1..8", true)[0].whole);
  EXPECT_EQ(knobs_of("time_limit=60..90")[0].kind, KnobKind::rule);
  const Knobs levels = knobs_of("level=1..9;rules.level=1..5;noise=0.0..1.0", true);
  EXPECT_EQ(levels[0].kind, KnobKind::agent);
  EXPECT_EQ(levels[1].kind, KnobKind::rule);
  EXPECT_EQ(point_text(levels, point_along(levels, 0.3)), "level=3, rules.level=2, noise=0.3");
}

TEST_F(Balancing, FindsWhichOfAProgramsParametersIsWhole) {
  plan.teams[0] = {.name = "tuned", .program = "bot.py"};
  KnownResponse runner({"n", "depth_n"}, [](const Point& at) { return 0.6 * at[0] + at[1] / 20; });
  runner.blame = [](const Fixture& fixture, PlayerResult& player) {
    const Settings& settings = std::ranges::find(fixture.teams, "tuned", &AgentSpec::name)->settings;
    player.faults.crashed = settings.at(1).value.find('.') != std::string::npos;
    player.error = "depth_n must be whole";
  };
  const Request request = request_for("n=0..1;depth_n=1..8", {0.4}, 0.15);
  const Findings findings = run(runner, request);
  EXPECT_FALSE(findings.ladder.knobs()[0].whole);
  EXPECT_THAT(notes_on(request, findings), ElementsAre(HasSubstr("failed on a fraction for depth_n")));
}

/// Idling weakens as much as drawing seldom strengthens.
double opposed(const Point& at) { return logistic(3 * (at[1] - 1) / 10 - 3 * at[0]); }

TEST_F(Balancing, MakesRangesPullTogetherHoweverTheyAreWritten) {
  KnownResponse runner({"idle_chance", "draw_interval"}, opposed);
  for (const auto& [tune, notes] : {std::pair{"idle_chance=1..0;draw_interval=1..11", 0},
                                    {"idle_chance=0..1;draw_interval=11..1", 0},
                                    {"idle_chance=0..1;draw_interval=1..11", 1},
                                    {"idle_chance=1..0;draw_interval=11..1", 1}}) {
    const Request request = request_for(tune, {0.2, 0.8});
    const Findings findings = run(runner, request);
    EXPECT_EQ(findings.ladder.text_at(0.25), "idle_chance=0.75, draw_interval=3.5") << tune;
    for (const Answer& answer : findings.answers)
      EXPECT_NEAR(opposed(findings.ladder.at(answer.value)), answer.target, 0.08) << tune;
    EXPECT_THAT(notes_on(request, findings),
                testing::AllOf(testing::SizeIs(notes), testing::Each(HasSubstr("pulled against each other"))))
        << tune;
  }
  Request request = request_for("idle_chance=0..1;draw_interval=1..11", {0.2});
  request.as_written = true;
  EXPECT_THAT(notes_on(request, run(runner, request)),
              ElementsAre(HasSubstr("the ladder has no clear effect"), HasSubstr("out of reach")));
}

TEST_F(Balancing, FindsADirectionThatAStrongerKnobHides) {
  // In the middle of the first range, the agent never wins.
  KnownResponse runner({"idle_chance", "draw_interval", "idle_time"},
                       [](const Point& at) { return logistic(40 * (0.12 - at[0]) + 0.3 * (at[1] - 6)); });
  const Request request = request_for("idle_chance=1..0;draw_interval=11..1;idle_time=3..1", {0.5});
  const Findings findings = run(runner, request);
  EXPECT_THAT(findings.effects, ElementsAre(Effect::falls, Effect::rises, Effect::unclear));
  EXPECT_EQ(findings.ladder.text_at(1), "idle_chance=0, draw_interval=11, idle_time=1");
  EXPECT_THAT(notes_on(request, findings), ElementsAre(HasSubstr("runs draw_interval from 1 to 11."),
                                                       HasSubstr("idle_time alone has no clear effect")));
}

TEST_F(Balancing, AKnobWithoutEffectFollowsTheOthers) {
  const Knobs knobs = aligned(knobs_of("idle_chance=0..1;idle_time=1..3"), {Effect::falls, Effect::unclear});
  EXPECT_EQ(Ladder(knobs).text_at(0), "idle_chance=1, idle_time=3");
}

TEST_F(Balancing, ALadderOfWholeNumbersMovesOneAtEachStep) {
  const Ladder ladder(knobs_of("level=5..1;map.symmetry=1..3;idle_time=1..41", true));
  ASSERT_EQ(ladder.axis().high, 46);
  EXPECT_THAT(ladder.at(0), ElementsAre(5, 1, 1));
  EXPECT_THAT(ladder.at(23), ElementsAre(3, 2, 21));
  EXPECT_THAT(ladder.at(46), ElementsAre(1, 3, 41));
  for (int step = 0; step < 46; ++step) {
    const Point a = ladder.at(step), b = ladder.at(step + 1);
    EXPECT_THAT((Point{a[0] - b[0], b[1] - a[1], b[2] - a[2]}), testing::UnorderedElementsAre(0, 0, 1));
  }
}

TEST_F(Balancing, TunesAMapsParameterOnTheSameSeeds) {
  KnownResponse runner([](double size) { return size / 200; });
  runner.keeps_batches = true;
  EXPECT_NEAR(run(runner, request_for("map.size=40..200", {0.6})).answers[0].value, 120, 16);
  std::set<std::string> sizes;
  for (const Batch& batch : runner.batches) {
    if (batch.map_seed == runner.batches[0].map_seed) sizes.insert(batch.map_settings.at(0).value);
  }
  EXPECT_THAT(sizes, testing::SizeIs(9));
}

TEST_F(Balancing, ResumesAnywhereWithTheSameFindings) {
  const test::Scratch folder;
  const StoreSpec spec{folder / "b.db", 1, {.game = plan.game}};
  const Request request = request_for("idle_chance=0..1;draw_interval=1..11", {0.3}, 0.15);
  KnownResponse runner({"idle_chance", "draw_interval"}, opposed);
  runner.blame = [](const Fixture& fixture, PlayerResult& player) {
    player.faults.timeouts = fixture.id % 50 == 7 ? 1 : 0;
    player.log = fmt::format("in match {}", fixture.id);
  };
  const Value whole = summary_of(request, run(runner, request), "");
  runner.backwards = true;
  std::int64_t played = 0;
  for (const std::int64_t stop : {3, 250, 401}) {
    TrialStore store(registry, spec);
    const auto interrupt = [&](std::int64_t /*played*/, std::int64_t /*expected*/, const char* /*stage*/) {
      if (store.added() == stop) throw InputError("stop");
    };
    EXPECT_EQ(test::refusal_of([&] { balance(registry, runner, request, interrupt, &store); }), "stop");
    store.commit();
    played += stop;
  }
  TrialStore store(registry, spec);
  EXPECT_EQ(to_json(summary_of(request, run(runner, request, &store), "")), to_json(whole));
  EXPECT_EQ(Value(played + store.added()), whole["matches"]);
}

TEST_F(Balancing, WritesPresetsThatReadBack) {
  const test::Scratch folder;
  folder.write("bot.py", "");
  std::filesystem::create_directory(folder / "out");
  plan.teams[0] = {.settings = {{"depth", "1"}, {"say it", "a \"b\"\n"}, {"name", "1.0"}},
                   .name = "line\nbreak",
                   .program = folder / "bot.py"};
  Answer answer{.target = 0.4, .value = 2.5};
  answer.measured.add(0, 4, 10);
  const Request request = request_for("depth=1..8", {0.4});
  folder.write("out/p.toml",
               rung_comment(request, answer, {}, "a\nb") +
                   preset_text(turned({plan}, request.knobs, {2.5}).plan.teams[0], folder / "out"));
  const AgentSpec read = parse_agent(registry.game(plan.game), (folder / "out/p.toml").string());
  EXPECT_TRUE(std::filesystem::equivalent(read.program, folder / "bot.py"));
  const auto pairs = [](const Settings& settings) {
    std::string text;
    for (const Setting& setting : settings) text += setting.key + "=" + setting.value + ";";
    return text;
  };
  EXPECT_EQ(pairs(read.settings), "say it=a \"b\"\n;name=1.0;depth=2.5;");

  plan.rules = {{"level", "2"}};
  const std::string config = config_text(
      turned({plan, "", {{"size", "90"}}}, knobs_of("unload_time=0..9;map.density=0..1"), {2.5, 0.5}));
  EXPECT_EQ(pairs(parse_toml_settings(config, "")), "level=2;unload_time=2.5;map.size=90;map.density=0.5;");
}

}  // namespace
}  // namespace holmgang::lab::balancing

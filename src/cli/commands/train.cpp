#include <fmt/ranges.h>

#include <algorithm>

#include "cli/fault_report.hpp"
#include "cli/interruption.hpp"
#include "cli/lab_options.hpp"
#include "cli/options.hpp"
#include "cli/output.hpp"
#include "cli/progress_bar.hpp"
#include "cli/task_options.hpp"
#include "cli/team_training.hpp"
#include "holmgang/core/files.hpp"
#include "holmgang/core/text.hpp"
#include "hosting/programs/command_line.hpp"
#include "hosting/run.hpp"
#include "lab/balance/summary.hpp"
#include "lab/training/training.hpp"

namespace holmgang::cli {
namespace {

struct TrainingReport {
  const lab::TrainingSpec& spec;
  const Learned& learned;
  const lab::TestScores& scores;
  std::string file;
  bool on_one_map = false;  ///< From a file, so that the test is on the map of the training.
};

const std::string& opponent_in(const lab::TrainingSpec& spec, const lab::TestScore& score) {
  const AgentSpec& agent = spec.opponents.at(score.opponent);
  return agent.name.empty() ? agent.agent : agent.name;
}

Value scores_json(const lab::TrainingSpec& spec, const std::vector<lab::TestScore>& scores) {
  Value::List items;
  for (const lab::TestScore& score : scores) {
    items.emplace_back(Value::Object{{"matches", score.trained_for},
                                     {"opponent", opponent_in(spec, score)},
                                     {"wins", score.wins},
                                     {"draws", score.draws},
                                     {"losses", score.losses},
                                     {"win_rate", score.win_rate.value},
                                     {"low", score.win_rate.low},
                                     {"high", score.win_rate.high}});
  }
  return items;
}

void print_scores(const char* heading, const std::vector<lab::TestScore>& scores, const auto& label_of) {
  using lab::balancing::percent_text;
  std::vector<Row> rows{{heading, "Wins", "Draws", "Losses", "Win rate", "95% interval"}};
  for (const lab::TestScore& score : scores) {
    rows.push_back({label_of(score), score.wins, score.draws, score.losses,
                    fmt::format("{:>8}", percent_text(score.win_rate.value)),
                    percent_text(score.win_rate.low) + " to " + percent_text(score.win_rate.high)});
  }
  print_table(rows, "  ");
}

Value training_json(const TrainingReport& report) {
  return Value::Object{{"game", report.learned.game},
                       {"agent", report.learned.agent},
                       {"seed", report.spec.seed},
                       {"matches", report.learned.matches},
                       {"played_now", report.spec.matches},
                       {"situations", report.learned.table.situations_met()},
                       {"curve", scores_json(report.spec, report.scores.curve)},
                       {"results", scores_json(report.spec, report.scores.finals)},
                       {"file", report.file}};
}

void print_training(const TrainingReport& report) {
  const auto& [spec, learned, scores, file, on_one_map] = report;
  fmt::print("{}, seed {}: {} has learned from {} match{}{}, and met {}\n", learned.game, spec.seed,
             learned.agent, learned.matches, learned.matches == 1 ? "" : "es",
             learned.matches == spec.matches ? "" : fmt::format(", {} of them new", spec.matches),
             counted(learned.table.situations_met(), "situation"));
  if (!scores.curve.empty()) {
    fmt::print("\nAgainst {}, on {} (a draw is half):\n", printable(opponent_in(spec, scores.curve.front())),
               on_one_map ? "the map of its training"
                          : counted(spec.test_matches / 2, "map") + " that it did not train on");
    print_scores("Trained for", scores.curve, [](const lab::TestScore& score) { return score.trained_for; });
  }
  if (scores.finals.size() > 1) {
    fmt::print("\nWith the last table:\n");
    print_scores("Opponent", scores.finals,
                 [&](const lab::TestScore& score) { return opponent_in(report.spec, score); });
  }
  const std::string agent = file.ends_with(table_extension) ? file : learned.agent + ":table=" + file;
  fmt::print("\nWrote {}. To play with it, name the agent {}\n", printable(file),
             printable(shell_quoted(agent)));
}

[[noreturn]] void refuse_as_learner(const Registry& registry, const GameEntry& game, const AgentSpec& agent) {
  std::vector<std::string> here, elsewhere;
  for (const GameEntry& other : registry.games()) {
    for (const AgentEntry& entry : other.agents) {
      if (!untrained(other, entry.name)) continue;
      &other == &game ? here.push_back(entry.name) : elsewhere.push_back(entry.name + " in " + other.name);
    }
  }
  std::string advice = fmt::format("those that can are: {}", fmt::join(here, ", "));
  if (here.empty()) advice = fmt::format("nor can any agent of {}", game.name);
  if (here.empty() && !elsewhere.empty())
    advice += fmt::format(". Those that can are: {}", fmt::join(elsewhere, ", "));
  throw InputError(
      fmt::format("{} cannot learn; {}", in_quotes(agent.agent.empty() ? agent.name : agent.agent), advice));
}

/// Takes the learner's table out of its settings. A blank one if it has none.
Learned take_table(const Registry& registry, const GameEntry& game, AgentSpec& learner) {
  std::optional<Learned> learned;
  if (!learner.agent.empty())
    learned = with_place(learner.origin, [&] { return untrained(game, learner.agent); });
  if (!learned) refuse_as_learner(registry, game, learner);
  for (const Setting& setting : learner.settings) {
    if (setting.key != "table") continue;
    // A table from a file has that file as its origin. One written out in a preset knows no count of matches.
    std::error_code unreadable;
    if (std::filesystem::is_regular_file(setting.origin, unreadable))
      learned->matches = load_learned(game, setting.origin).matches;
    with_place(setting.origin, [&] { detail::restore(parse_json(setting.value), ref_to(learned->table)); });
  }
  std::erase_if(learner.settings,
                [](const Setting& setting) { return setting.key == "table" || setting.key == "learning"; });
  return *learned;
}

std::vector<AgentSpec> sparring_partners(const Invocation& invocation, const GameEntry& game,
                                         const AgentSpec& learner) {
  std::vector<std::string> names = invocation.all("--against");
  if (names.empty()) names = game.agent(learner.agent).training.opponents;
  if (names.empty()) names = {learner.agent};
  std::vector<AgentSpec> opponents;
  for (const std::string& name : names) {
    const bool is_itself = name == learner.agent;
    opponents.push_back(is_itself ? AgentSpec{name, learner.settings, "untrained " + name}
                                  : parse_agent(game, name));
  }
  return opponents;
}

/// Checks the rules and every agent's parameters on the way.
lab::TrainingSpec training_spec_from(const Invocation& invocation, const lab::Conditions& conditions,
                                     const AgentSpec& learner) {
  const GameEntry& game = invocation.registry.game(conditions.game);
  constexpr int most = 10'000'000;
  const int usual_matches = game.agent(learner.agent).training.matches;
  lab::TrainingSpec spec{.learner = learner,
                         .opponents = sparring_partners(invocation, game, learner),
                         .matches = number_from(invocation, "--matches", 1, most, usual_matches),
                         .test_matches = number_from(invocation, "--test-matches", 0, most, 100),
                         .seed = seed_from(invocation)};
  spec.test_matches += spec.test_matches % 2;
  Layout layout;
  for (const AgentSpec& opponent : spec.opponents)
    layout = lab::checked_layout(invocation.registry,
                                 plan_of(invocation.registry, conditions, {.teams = {learner, opponent}}));
  if (invocation.has("--role")) spec.team = role_in_pair_from(invocation, layout);
  return spec;
}

bool has_faults(const MatchResult& result) {
  return std::ranges::any_of(result.teams, [](const TeamResult& team) {
    return std::ranges::any_of(team.players,
                               [](const PlayerResult& player) { return !player.error.empty(); });
  });
}

/// Beside `file` if that holds a table, which may be a finished one. Returns the name.
std::string save_unfinished(const Learned& learned, const std::string& file) {
  std::error_code is_new;
  if (std::filesystem::file_size(file, is_new) == 0 || is_new) {
    save_learned(learned, file);
    return file;
  }
  const std::string beside = fmt::format(
      "{}-unfinished{}", std::filesystem::path(file).replace_extension().string(), table_extension);
  return write_under_free_name(beside, [&](const auto& name) { save_learned(learned, name); });
}

void hold_training(const Invocation& invocation, std::optional<InterruptionGuard>& guard) {
  lab::Conditions conditions = conditions_from(invocation);
  const GameEntry& game = invocation.registry.game(conditions.game);
  AgentSpec learner = parse_agent(game, invocation.text("AGENT"));
  std::vector<Learned> history{take_table(invocation.registry, game, learner)};
  const Settings& usual_rules = game.agent(learner.agent).training.rules;
  conditions.rules.insert(conditions.rules.begin(), usual_rules.begin(), usual_rules.end());
  const lab::TrainingSpec spec = training_spec_from(invocation, conditions, learner);
  const std::string file = invocation.text("--output");
  check_writable_as(file, table_extension);
  check_distinct(conditions.map, file);
  const std::unique_ptr<lab::Runner> runner = runner_from(invocation, conditions, spec.opponents);

  ProgressBar bar;
  std::int64_t done = 0, total = spec.matches;
  std::string stage = "training";
  bool warned = false;
  const auto listener = [&](const MatchResult& result) {
    InterruptionGuard::throw_if_noted();
    if (has_faults(result) && !std::exchange(warned, true)) {
      bar.erase();
      print_warning("a match had faults, and later ones may have too:");
      warn_of_faults(result);
    }
    bar.show(++done, total, stage);
  };

  guard.emplace();
  runner->set_heartbeat(InterruptionGuard::throw_if_noted);
  lab::TestScores scores;
  bool saved = false;
  try {
    train(spec, *runner, history, listener);
    save_learned(history.back(), file);
    saved = true;
    total += evaluation_size(spec, history);
    stage = "testing";
    scores = evaluate(spec, *runner, history, listener);
  } catch (const std::exception& error) {
    // Ctrl-C also reaches a runner's own processes, which may then fail first.
    const std::string cause = InterruptionGuard::noted() ? "stopped" : cause_of(error);
    if (history.size() == 1 && !InterruptionGuard::noted()) throw;
    if (history.size() == 1) throw std::runtime_error(cause + " before anything was learned");
    const std::string kept = saved ? file : save_unfinished(history.back(), file);
    throw std::runtime_error(
        fmt::format("{}. {} keeps the lessons of {} matches; to go on, train {}:table={}", cause, kept,
                    history.back().matches, learner.agent, kept));
  }
  bar.erase();

  const TrainingReport report{spec, history.back(), scores, file,
                              names_a_file(invocation.registry, conditions.map)};
  invocation.has("--json") ? print_json(training_json(report)) : print_training(report);
}

int run_training(const Invocation& invocation) {
  if (!invocation.has("AGENT")) train_team(invocation);
  for (const char* flag : {"--task", "--steps", "--recipe"}) {
    if (invocation.has(flag))
      throw InputError(fmt::format("{} is for training a team; leave out the AGENT", flag));
  }
  return run_interruptibly([&](auto& guard) { hold_training(invocation, guard); });
}

}  // namespace

Command train_command() {
  return {
      "train", "Train a team's network by PPO, or the table of an agent that learns",
      with_lab_flags(
          {{"GAME", "", "See `holmgang list games`", Count::one},
           {"AGENT", "", "For a table: one that learns, with any parameters, or a table file to go on from"},
           output_flag("The team's policy, FILE.npz, or the agent's table, FILE.htable"),
           task_flag("Train a team on this task"),
           {"--steps", "N", "Agent-steps that a team learns from; by default as many as its recipe asks for"},
           {"--recipe", "KEY=VALUE", "Change how a team is trained, in TOML (repeatable)", Count::any},
           {"--against", "AGENT", "An opponent (repeatable); a table's learning curve is against the first",
            Count::any},
           {"--matches", "N", "That a table learns from; by default as many as the agent asks for"},
           {"--role", "TEAM", "The team of a table's agent; by default both in turn"},
           {"--test-matches", "N",
            "For each figure, on maps that it did not train on; by default 200 for a team, 100 for a "
            "table"}}),
      "train paintbol --task duel-v1 -o team.npz", run_training};
}

}  // namespace holmgang::cli

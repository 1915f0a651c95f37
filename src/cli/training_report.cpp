#include "cli/training_report.hpp"

#include <fmt/core.h>

#include "cli/output.hpp"
#include "holmgang/core/text.hpp"
#include "hosting/programs/command_line.hpp"
#include "lab/balance/summary.hpp"

namespace holmgang::cli {
namespace {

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

}  // namespace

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

}  // namespace holmgang::cli

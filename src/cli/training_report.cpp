#include "cli/training_report.hpp"

#include <fmt/core.h>

#include "cli/output.hpp"
#include "holmgang/core/text.hpp"
#include "hosting/programs/command_line.hpp"
#include "lab/balance/summary.hpp"

namespace holmgang::cli {
namespace {

const std::string& opponent_in(const lab::Course& course, const lab::Mark& mark) {
  const AgentSpec& agent = course.opponents.at(mark.opponent);
  return agent.name.empty() ? agent.agent : agent.name;
}

Value marks_json(const lab::Course& course, const std::vector<lab::Mark>& marks) {
  Value::List items;
  for (const lab::Mark& mark : marks) {
    items.emplace_back(Value::Object{{"matches", mark.trained_for},
                                     {"opponent", opponent_in(course, mark)},
                                     {"wins", mark.wins},
                                     {"draws", mark.draws},
                                     {"losses", mark.losses},
                                     {"win_rate", mark.win_rate.value},
                                     {"low", mark.win_rate.low},
                                     {"high", mark.win_rate.high}});
  }
  return items;
}

void print_marks(const char* heading, const std::vector<lab::Mark>& marks, const auto& label_of) {
  using lab::balancing::percent_text;
  std::vector<Row> rows{{heading, "Wins", "Draws", "Losses", "Win rate", "95% interval"}};
  for (const lab::Mark& mark : marks) {
    rows.push_back({label_of(mark), mark.wins, mark.draws, mark.losses,
                    fmt::format("{:>8}", percent_text(mark.win_rate.value)),
                    percent_text(mark.win_rate.low) + " to " + percent_text(mark.win_rate.high)});
  }
  print_table(rows, "  ");
}

}  // namespace

Value training_json(const TrainingReport& report) {
  return Value::Object{{"game", report.learned.game},
                       {"agent", report.learned.agent},
                       {"seed", report.course.seed},
                       {"matches", report.learned.matches},
                       {"played_now", report.course.matches},
                       {"situations", report.learned.table.situations_met()},
                       {"curve", marks_json(report.course, report.marks.curve)},
                       {"results", marks_json(report.course, report.marks.finals)},
                       {"file", report.file}};
}

void print_training(const TrainingReport& report) {
  const auto& [course, learned, marks, file, on_one_map] = report;
  fmt::print("{}, seed {}: {} has learned from {} match{}{}, and met {}\n", learned.game, course.seed,
             learned.agent, learned.matches, learned.matches == 1 ? "" : "es",
             learned.matches == course.matches ? "" : fmt::format(", {} of them new", course.matches),
             counted(learned.table.situations_met(), "situation"));
  if (!marks.curve.empty()) {
    fmt::print("\nAgainst {}, on {} (a draw is half):\n", printable(opponent_in(course, marks.curve.front())),
               on_one_map ? "the map of its training"
                          : counted(course.test_matches / 2, "map") + " that it did not train on");
    print_marks("Trained for", marks.curve, [](const lab::Mark& mark) { return mark.trained_for; });
  }
  if (marks.finals.size() > 1) {
    fmt::print("\nWith the last table:\n");
    print_marks("Opponent", marks.finals,
                [&](const lab::Mark& mark) { return opponent_in(report.course, mark); });
  }
  const std::string agent = file.ends_with(table_extension) ? file : learned.agent + ":table=" + file;
  fmt::print("\nWrote {}. To play with it, name the agent {}\n", printable(file),
             printable(shell_quoted(agent)));
}

}  // namespace holmgang::cli

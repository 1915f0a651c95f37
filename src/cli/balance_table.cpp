#include "cli/balance_table.hpp"

#include <fmt/core.h>

#include <cmath>

#include "cli/output.hpp"
#include "holmgang/core/text.hpp"
#include "lab/balance/summary.hpp"

namespace holmgang::cli {
namespace {

namespace balancing = lab::balancing;

Row with_knob_names(Row before, const balancing::Ladder& ladder, const Row& after) {
  for (const balancing::Knob& knob : ladder.knobs()) before.emplace_back(knob.name);
  before.insert(before.end(), after.begin(), after.end());
  return before;
}

/// As text, since a table would round numbers.
Row with_knob_values(Row before, const balancing::Point& point, const Row& after) {
  for (const double value : point) before.emplace_back(fmt::format("{}", value));
  before.insert(before.end(), after.begin(), after.end());
  return before;
}

}  // namespace

void print_balance(const balancing::Request& request, const balancing::Findings& findings) {
  using balancing::percent_text;
  const balancing::Ladder& ladder = findings.ladder;
  fmt::print("{}: {} matches on {}, seed {}\n\n", printable(balancing::line_up_of(request.plan)),
             findings.matches, counted(request.one_map ? 1 : findings.maps, "map"), request.plan.seed);

  const balancing::Curve curve(findings.samples);
  std::vector<Row> rows{with_knob_names({}, ladder, {"matches", "won", "curve", ""})};
  for (const auto& [value, sample] : findings.samples) {
    const double rate = curve.at(value).rate;
    rows.push_back(with_knob_values({}, ladder.at(value),
                                    {sample.matches(), percent_text(sample.rate()), percent_text(rate),
                                     std::string(std::lround(40 * rate), '#')}));
  }
  print_table(rows);

  fmt::print("\nMeasured on {} that the search had not used:\n\n",
             request.one_map ? "seeds" : "maps and seeds");
  rows = {with_knob_names({"target"}, ladder, {"win rate", "95% interval", "matches", ""})};
  for (const balancing::Answer& answer : findings.answers) {
    const ai::Estimate rate = answer.measured.estimate();
    rows.push_back(
        with_knob_values({percent_text(answer.target)}, ladder.at(answer.value),
                         {percent_text(rate.value), percent_text(rate.low) + " to " + percent_text(rate.high),
                          answer.measured.matches(),
                          std::string(answer.reached ? "reached" : "NOT reached") +
                              (answer.attempts > 1 ? ", at the second attempt" : "")}));
  }
  print_table(rows);
  for (const std::string& note : balancing::notes_on(request, findings))
    fmt::print("\n{}\n", printable(note));
}

void warn_of_balance_faults(const balancing::Findings& findings) {
  for (const balancing::AgentFaults& faults : findings.faults) {
    if (faults.matches == 0) continue;
    fmt::print(stderr, "warning: {} had faults in {}\n", printable(faults.example.agent),
               faults.matches == 1 ? "one match" : fmt::format("{} matches", faults.matches));
    print_log(stderr, faults.example.log);
  }
}

}  // namespace holmgang::cli

#include "holmgang/ai/chain_fit.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "cli/chain_options.hpp"
#include "cli/lab_options.hpp"
#include "cli/options.hpp"
#include "cli/output.hpp"
#include "cli/replay_sample.hpp"
#include "core/cell_number.hpp"
#include "holmgang/core/files.hpp"
#include "holmgang/core/text.hpp"

namespace holmgang::cli {
namespace {

struct FitReport {
  std::string agent;
  double every = 1;  ///< Game seconds in a step.
  std::size_t fitted_replays = 0, held_out_replays = 0, sequences = 0;
  ai::ChainFit fit;
  ai::FitCheck check;
};

double seconds_between_samples(const Invocation& invocation) {
  if (!invocation.has("--every")) return 1;
  const std::optional<CellNumber> seconds = cell_number(invocation.text("--every"));
  if (!seconds || seconds->value < 0.001 || seconds->value > 86'400) {
    throw InputError("--every: expected game seconds from 0.001 to 86400, not " +
                     in_quotes(invocation.text("--every")));
  }
  return seconds->value;
}

FitReport fit_and_check(StateSample sample, double every, double hold_out) {
  const std::size_t replays = sample.matches.size();
  const std::size_t held_out = hold_out > 0 ? hold_out_first(sample.matches, hold_out) : 0;
  std::vector<ai::WalkSummary> fitted, judged;
  for (std::size_t i = 0; i < replays; ++i)
    std::ranges::move(sample.matches[i].walks, std::back_inserter(i < held_out ? judged : fitted));
  ai::ChainFit fit = ai::fit_chain(sample.states, fitted);
  ai::FitCheck check = ai::check_fit(fit, sample.states, held_out > 0 ? judged : fitted);
  return {sample.agent, every, replays - held_out, held_out, fitted.size(), std::move(fit), std::move(check)};
}

std::vector<std::string> remarks_on(const FitReport& report) {
  const ai::FitCheck& check = report.check;
  if (check.endings.empty())
    return {
        "Every state is left at some time, so the chain has no absorbing state and predicts no ending. "
        "For a win rate, let the agent report a state such as Win or Lose in finish."};
  std::vector<std::string> remarks;
  if (check.unabsorbed > 0) {
    remarks.push_back(
        fmt::format("{} of the {} sequences reach no absorbing state. The chain knows no time limit, so it "
                    "predicts endings for those too; the observed lengths leave them out.",
                    check.unabsorbed, check.sequences));
  }
  if (!check.predicted_lengths)
    remarks.emplace_back("Absorption is not certain, so no lengths are predicted.");
  if (report.held_out_replays == 0) {
    remarks.emplace_back(
        "On its own sample, a chain's win rate and mean length agree by construction if every sequence is "
        "absorbed. Judge it by the spread of lengths, or on other matches with --hold-out.");
  }
  return remarks;
}

struct LengthFigure {
  std::string key, label;
  std::optional<double> seconds;
};

std::vector<LengthFigure> length_figures(const std::optional<ai::WalkLengths>& lengths, double every) {
  const ai::WalkLengths steps = lengths.value_or(ai::WalkLengths());
  std::vector<LengthFigure> figures{{"mean", "mean", steps.mean},
                                    {"sd", "standard deviation", steps.deviation}};
  for (std::size_t i = 0; i < steps.quantiles.size(); ++i) {
    const long percent = std::lround(100 * ai::WalkLengths::levels[i]);
    figures.push_back(
        {fmt::format("p{}", percent), fmt::format("{}% end within", percent), steps.quantiles[i]});
  }
  for (LengthFigure& figure : figures)
    figure.seconds = lengths && figure.seconds ? std::optional(*figure.seconds * every) : std::nullopt;
  return figures;
}

Value lengths_json(const std::optional<ai::WalkLengths>& lengths, double every) {
  if (!lengths) return {};
  Value::Object figures;
  for (const LengthFigure& figure : length_figures(lengths, every))
    figures.push_back({figure.key, number_or_null(figure.seconds)});
  return figures;
}

Value check_json(const FitReport& report) {
  Value::Object absorption;
  for (const auto& [state, predicted, observed] : report.check.endings) {
    absorption.push_back({report.fit.chain.name(state),
                          Value::Object{{"predicted", predicted}, {"observed", estimate_json(observed)}}});
  }
  return Value::Object{
      {"held_out_replays", report.held_out_replays},
      {"sequences", report.check.sequences},
      {"unabsorbed", report.check.unabsorbed},
      {"absorption", absorption},
      {"seconds", Value::Object{{"predicted", lengths_json(report.check.predicted_lengths, report.every)},
                                {"observed", lengths_json(report.check.observed_lengths, report.every)}}}};
}

Value fit_json(const FitReport& report, const std::string& output) {
  const ai::ChainFit& fit = report.fit;
  Value::List matrix, counts, low, high;
  for (int from = 0; from < fit.chain.size(); ++from) {
    matrix.push_back(list_json(fit.chain.row(from)));
    counts.push_back(list_json(fit.counts[from]));
    Value::List lows, highs;
    for (const ai::Estimate& estimate : fit.estimates(from)) {
      lows.emplace_back(estimate.low);
      highs.emplace_back(estimate.high);
    }
    low.emplace_back(std::move(lows));
    high.emplace_back(std::move(highs));
  }
  return Value::Object{{"agent", report.agent},
                       {"every", report.every},
                       {"replays", report.fitted_replays},
                       {"sequences", report.sequences},
                       {"states", list_json(fit.chain.states())},
                       {"start", list_json(fit.start)},
                       {"matrix", matrix},
                       {"low", low},
                       {"high", high},
                       {"counts", counts},
                       {"check", check_json(report)},
                       {"notes", list_json(remarks_on(report))},
                       {"file", output.empty() ? Value() : Value(output)}};
}

void print_transitions(const ai::ChainFit& fit) {
  std::vector<Row> rows{{"from", "to", "probability", "95% interval", "seen"}};
  for (int from = 0; from < fit.chain.size(); ++from) {
    const std::vector<ai::Estimate> estimates = fit.estimates(from);
    for (const auto& [to, probability] : fit.chain.transitions(from)) {
      rows.push_back({fit.chain.name(from), fit.chain.name(to), six_decimals(probability),
                      fit.chain.is_absorbing(from) ? "never left" : interval_text(estimates[to]),
                      fit.counts[from][to]});
    }
  }
  print_table(rows);
}

void print_check(const FitReport& report) {
  const ai::FitCheck& check = report.check;
  fmt::print("\nChecked on {}\n\n", report.held_out_replays == 0
                                        ? "its own sample"
                                        : counted(check.sequences, "sequence") + " in " +
                                              counted(report.held_out_replays, "held-out replay"));
  std::vector<Row> rows{{"ends in", "predicted", "observed", "95% interval"}};
  for (const auto& [state, predicted, observed] : check.endings) {
    rows.push_back({report.fit.chain.name(state), six_decimals(predicted), six_decimals(observed.value),
                    interval_text(observed)});
  }
  rows.insert(rows.end(), {Row(), Row{"length in seconds", "predicted", "observed"}});
  const auto predicted = length_figures(check.predicted_lengths, report.every);
  const auto observed = length_figures(check.observed_lengths, report.every);
  const auto text = [](const LengthFigure& f) { return f.seconds ? fmt::format("{:.2f}", *f.seconds) : "-"; };
  for (std::size_t i = 0; i < predicted.size(); ++i)
    rows.push_back({predicted[i].label, text(predicted[i]), text(observed[i])});
  print_table(rows);
}

void print_fit(const FitReport& report) {
  fmt::print("{}, sampled every {:g} s: {} in {}\n\n", printable(report.agent), report.every,
             counted(report.sequences, "sequence"), counted(report.fitted_replays, "replay"));
  print_transitions(report.fit);
  if (!report.check.endings.empty()) print_check(report);
  if (const auto remarks = remarks_on(report); !remarks.empty())
    fmt::print("\n{}\n", fmt::join(remarks, "\n"));
}

int fit_replays(const Invocation& invocation) {
  const double every = seconds_between_samples(invocation);
  const double hold_out = invocation.has("--hold-out") ? share_from(invocation, "--hold-out") : 0;
  if (hold_out == 1) throw InputError("--hold-out: holding out every replay leaves none to fit");
  const std::vector<std::filesystem::path> files = replay_files(invocation.all("REPLAY"));
  const std::string output = invocation.text("--output");
  if (!output.empty()) {
    for (const std::filesystem::path& file : files) check_distinct(file, output);
    check_chain_output(output);
  }

  StateSample sample =
      sample_files(invocation.registry, files, {invocation.text("--agent"), every}, jobs_from(invocation));
  const std::vector<std::string> variants = sample.variants;
  const std::size_t kinds_of_match = sample.kinds_of_match;
  const std::size_t unused = sample.left_out;
  const FitReport report = fit_and_check(std::move(sample), every, hold_out);
  if (variants.size() > 1)
    print_warning(fmt::format("seats with different parameters were pooled: {}", fmt::join(variants, "; ")));
  if (kinds_of_match > 1)
    print_warning(
        fmt::format("{} kinds of match, with different rules or opponents, were pooled", kinds_of_match));
  if (unused > 0)
    print_warning(
        fmt::format("left out {} without states of {}", counted(unused, "replay"), in_quotes(report.agent)));
  if (!output.empty()) write_file(output, report.fit.chain.to_csv());

  if (invocation.has("--json")) {
    print_json(fit_json(report, output));
  } else {
    print_fit(report);
    if (!output.empty()) print_written(output, false);
  }
  return 0;
}

}  // namespace

Command chain_fit_command() {
  return {"chain fit",
          "Estimate a Markov chain from the states that a bot reported in its matches",
          {{"REPLAY", "", "Results databases, .hreplay files, or folders of replays", Count::some},
           {"--agent", "NAME", "A seat's name or agent; needed if the matches have several"},
           {"--every", "SECONDS", "Game time between samples; by default 1"},
           {"--hold-out", "SHARE",
            "Keep this share of the matches out of the fit, in whole maps, and check it on them"},
           {"-o,--output", "FILE", "Write the chain to this .csv file"},
           jobs_flag(),
           json_flag()},
          "chain fit results.db --agent basic --hold-out 0.25 -o basic.csv",
          fit_replays};
}

}  // namespace holmgang::cli

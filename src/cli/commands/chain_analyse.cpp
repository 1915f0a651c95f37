#include <fmt/ranges.h>

#include "cli/chain_options.hpp"
#include "cli/options.hpp"
#include "cli/output.hpp"
#include "holmgang/ai/chain_analysis.hpp"
#include "holmgang/ai/chain_simulation.hpp"
#include "holmgang/core/files.hpp"
#include "hosting/programs/command_line.hpp"
#include "lab/report/chain_pictures.hpp"
#include "lab/report/report_page.hpp"

namespace holmgang::cli {
namespace {

struct ChainFindings {
  ai::MarkovChain chain;
  int start = 0;
  std::uint64_t steps = 10;
  ai::Distribution distribution;
  ai::ChainAnalysis exact;
  std::uint64_t runs = 0;
  Seed seed = 0;
  std::optional<ai::ChainSimulation> simulated;
};

std::vector<std::string> members_of(const ai::ClosedClass& closed, const ai::MarkovChain& chain) {
  std::vector<std::string> names;
  names.reserve(closed.states.size());
  for (const int state : closed.states) names.push_back(chain.name(state));
  return names;
}

Value simulation_json(const ChainFindings& found, const ai::ChainSimulation& simulated) {
  Value::List distribution;
  Value::Object absorption;
  for (int state = 0; state < found.chain.size(); ++state) {
    distribution.push_back(estimate_json(simulated.distribution[state]));
    if (found.chain.is_absorbing(state))
      absorption.push_back({found.chain.name(state), estimate_json(simulated.absorption[state])});
  }
  const auto or_null = [](const std::optional<ai::Estimate>& e) { return e ? estimate_json(*e) : Value(); };
  return Value::Object{{"runs", found.runs},
                       {"seed", found.seed},
                       {"distribution", distribution},
                       {"absorption", absorption},
                       {"mean_steps", or_null(simulated.mean_steps)},
                       {"variance_steps", or_null(simulated.variance_steps)}};
}

Value findings_json(const ChainFindings& found) {
  const ai::ChainAnalysis& exact = found.exact;
  Value::List absorbing, classes;
  Value::Object absorption;
  for (const ai::ClosedClass& closed : exact.classes) {
    const std::vector<std::string> names = members_of(closed, found.chain);
    classes.emplace_back(
        Value::Object{{"states", list_json(names)}, {"period", closed.period}, {"chance", closed.chance}});
    if (!closed.is_absorbing()) continue;
    absorbing.emplace_back(names.front());
    absorption.push_back({names.front(), closed.chance});
  }
  return Value::Object{{"states", list_json(found.chain.states())},
                       {"start", found.chain.name(found.start)},
                       {"steps", found.steps},
                       {"distribution", list_json(found.distribution)},
                       {"absorbing", absorbing},
                       {"absorption", absorption},
                       {"mean_steps", number_or_null(exact.mean_steps)},
                       {"variance_steps", number_or_null(exact.variance_steps)},
                       {"closed_classes", classes},
                       {"long_run", list_json(exact.long_run)},
                       {"limit", exact.has_limit ? list_json(exact.long_run) : Value()},
                       {"stationary", exact.stationary ? list_json(*exact.stationary) : Value()},
                       {"notes", list_json(exact.notes)},
                       {"simulation", found.simulated ? simulation_json(found, *found.simulated) : Value()}};
}

Row with_simulated_heads(Row row, const ChainFindings& found) {
  if (found.simulated) row.insert(row.end(), {"simulated", "95% interval"});
  return row;
}

void add_estimate(Row& row, const ai::Estimate& estimate) {
  row.insert(row.end(), {six_decimals(estimate.value), interval_text(estimate)});
}

void print_distributions(const ChainFindings& found) {
  const ai::ChainAnalysis& exact = found.exact;
  const std::string after = fmt::format("after {} step{}", found.steps, found.steps == 1 ? "" : "s");
  std::vector<Row> rows{with_simulated_heads({"state", after}, found)};
  rows[0].emplace_back(fmt::format("{}{}", exact.has_limit ? "limit" : "long-run share",
                                   exact.stationary ? " (stationary)" : ""));
  for (int state = 0; state < found.chain.size(); ++state) {
    Row& row = rows.emplace_back(Row{found.chain.name(state), six_decimals(found.distribution[state])});
    if (found.simulated) add_estimate(row, found.simulated->distribution[state]);
    row.emplace_back(six_decimals(exact.long_run[state]));
  }
  print_table(rows);
}

void print_absorption(const ChainFindings& found) {
  std::vector<Row> rows{with_simulated_heads({"absorption", "exact"}, found)};
  for (int state = 0; state < found.chain.size(); ++state) {
    if (!found.chain.is_absorbing(state)) continue;
    rows.push_back({"in " + found.chain.name(state), six_decimals(found.exact.absorption[state])});
    if (found.simulated) add_estimate(rows.back(), found.simulated->absorption[state]);
  }
  const auto add = [&](const char* label, std::optional<double> exact,
                       std::optional<ai::Estimate> simulated) {
    if (!exact) return;
    rows.push_back({label, six_decimals(*exact)});
    if (simulated) add_estimate(rows.back(), *simulated);
  };
  const ai::ChainSimulation simulated = found.simulated.value_or(ai::ChainSimulation());
  add("mean steps", found.exact.mean_steps, simulated.mean_steps);
  add("variance of steps", found.exact.variance_steps, simulated.variance_steps);
  if (rows.size() == 1) return;
  fmt::print("\n");
  print_table(rows);
}

void print_other_classes(const ChainFindings& found) {
  constexpr std::size_t most_named = 8;
  std::vector<Row> rows{{"closed class", "period", "chance to end in it"}};
  for (const ai::ClosedClass& closed : found.exact.classes) {
    if (closed.is_absorbing()) continue;
    std::vector<std::string> names = members_of(closed, found.chain);
    if (names.size() > most_named) {
      names.resize(most_named);
      names.back() = fmt::format("... ({} states)", closed.states.size());
    }
    rows.push_back({fmt::format("{}", fmt::join(names, ", ")), closed.period, six_decimals(closed.chance)});
  }
  if (rows.size() == 1) return;
  fmt::print("\n");
  print_table(rows);
}

void print_findings(const ChainFindings& found) {
  fmt::print("Starting in {}", found.chain.name(found.start));
  if (found.simulated) fmt::print("; {} simulated runs with seed {}", found.runs, found.seed);
  fmt::print("\n\n");
  print_distributions(found);
  print_absorption(found);
  print_other_classes(found);
  if (!found.exact.notes.empty()) fmt::print("\n{}\n", fmt::join(found.exact.notes, "\n"));
}

std::string findings_page(const ChainFindings& found, const std::filesystem::path& source) {
  std::string command =
      fmt::format("holmgang chain analyse {} --start {} --steps {}", shell_quoted(source.string()),
                  shell_quoted(found.chain.name(found.start)), found.steps);
  if (found.simulated) command += fmt::format(" --simulate {} --seed {}", found.runs, found.seed);
  Value data = findings_json(found);
  data.set("source", source.filename().string());
  data.set("command", command);
  data.set("pictures", lab::chain_pictures(found.chain, found.start, found.steps, found.exact));
  return lab::report_page("chain", data);
}

int analyse_chain(const Invocation& invocation) {
  const std::string page = invocation.text("--report");
  if (invocation.has("--report")) {
    check_distinct(invocation.text("CSV"), page);
    check_writable_as(page, ".html");
  }
  ChainFindings found{chain_from(invocation)};
  const ai::MarkovChain& chain = found.chain;
  found.start = state_from(invocation, "--start", chain);
  found.seed = seed_from(invocation);
  if (invocation.has("--steps"))
    found.steps = whole_number("--steps", invocation.text("--steps"), 0, 1'000'000'000'000'000);
  if (invocation.has("--simulate")) {
    found.runs = whole_number("--simulate", invocation.text("--simulate"), 1, 1'000'000'000);
    found.simulated = with_place(
        "--simulate", [&] { return ai::simulate(chain, found.start, found.steps, found.runs, found.seed); });
  }
  found.distribution = ai::distribution_after(chain, chain.starting_in(found.start), found.steps);
  found.exact = ai::analyse(chain, chain.starting_in(found.start));
  invocation.has("--json") ? print_json(findings_json(found)) : print_findings(found);
  if (invocation.has("--report")) {
    write_file(page, findings_page(found, invocation.text("CSV")));
    if (!invocation.has("--json")) print_written(page, false);
  }
  return 0;
}

}  // namespace

Command chain_analyse_command() {
  return {"chain analyse",
          "Work out where a Markov chain is after some steps, where it ends, and how soon",
          {chain_argument(),
           start_flag(),
           {"--steps", "T", "Show the distribution after this many steps; by default 10"},
           {"--simulate", "N", "Also estimate the figures from this many random walks"},
           {"--report", "FILE", "Also write an offline .html page with the chain's graph and curves"},
           seed_flag(),
           json_flag()},
          "chain analyse examples/published_chain.csv --start Idle --steps 6",
          analyse_chain};
}

}  // namespace holmgang::cli

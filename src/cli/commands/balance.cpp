#include "lab/balance/balance.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <set>

#include "cli/lab_options.hpp"
#include "cli/options.hpp"
#include "cli/output.hpp"
#include "cli/progress_bar.hpp"
#include "core/cell_number.hpp"
#include "holmgang/core/files.hpp"
#include "holmgang/core/text.hpp"
#include "holmgang/core/unicode.hpp"
#include "hosting/programs/command_line.hpp"
#include "hosting/run.hpp"
#include "lab/balance/presets.hpp"
#include "lab/balance/summary.hpp"
#include "lab/report/report_page.hpp"

namespace holmgang::cli {
namespace {

namespace balancing = lab::balancing;

constexpr const char* balance_json_file = "balance.json";
constexpr const char* balance_page_file = "balance.html";

std::vector<double> win_targets_from(const Invocation& invocation) {
  const std::string list = invocation.text("--target");
  std::vector<double> targets;
  for (const std::string_view item : split(list, ',')) {
    const std::optional<CellNumber> number = cell_number(trimmed(item));
    if (!number || number->value <= 0 || number->value >= 1) {
      const bool has_decimal_comma = trimmed(item) == "0" && list.find(',') != std::string::npos;
      throw InputError("--target: expected win rates between 0 and 1, such as 0.25,0.5 or 40%, not " +
                       in_quotes(item) +
                       (has_decimal_comma ? "; commas part targets, so write 0.5 for a half" : ""));
    }
    if (std::ranges::any_of(targets, [&](double other) { return std::abs(other - number->value) < 1e-6; }))
      throw InputError("--target: " + in_quotes(item) + " is given twice");
    targets.push_back(number->value);
  }
  constexpr std::size_t most_targets = 20;
  if (targets.size() > most_targets)
    throw InputError(fmt::format("--target: at most {} at once", most_targets));
  return targets;
}

balancing::Request balance_request_from(const Invocation& invocation, const lab::Conditions& conditions) {
  const GameEntry& game = invocation.registry.game(conditions.game);
  MatchPlan plan{game.name, {}, seed_from(invocation), conditions.rules};
  for (const std::string& agent : invocation.all("AGENT")) plan.teams.push_back(parse_agent(game, agent));
  if (plan.teams.size() < 2) throw InputError("name the agent, and then at least one opponent");
  balancing::Request request{
      plan,
      balancing::parse_knob(invocation.registry, plan, invocation.text("--tune"), invocation.has("--whole")),
      win_targets_from(invocation)};
  request.one_map = names_a_file(invocation.registry, conditions.map);
  if (invocation.has("--role"))
    request.team = role_from(invocation, lab::checked_layout(invocation.registry, plan));
  if (invocation.has("--tolerance")) {
    const std::optional<CellNumber> number = cell_number(invocation.text("--tolerance"));
    if (!number || number->value < 0.005 || number->value > 0.25) {
      throw InputError("--tolerance: expected a number from 0.005 to 0.25, such as 0.05 or 5%, not " +
                       in_quotes(invocation.text("--tolerance")));
    }
    request.tolerance = number->value;
  }
  return request;
}

/// One for each target, in the folder of `-o`. None without that flag.
std::vector<std::filesystem::path> preset_files_from(const Invocation& invocation,
                                                     const balancing::Request& request) {
  if (!invocation.has("--output")) {
    if (invocation.has("--names")) throw InputError("--names needs -o");
    return {};
  }
  std::vector<std::string> names = balancing::default_preset_names(request);
  if (invocation.has("--names")) {
    const std::string list = invocation.text("--names");
    names.clear();
    for (const std::string_view item : split(list, ',')) {
      const std::string name(trimmed(item));
      // agent.toml would be taken for a folder's manifest, and the marks for an agent's name or parameters.
      if (name.empty() || name == "agent" || name != printable(name) ||
          name.find_first_of("/:=") != std::string::npos)
        throw InputError("--names: " + in_quotes(name) + " cannot name a preset");
      with_place("--names", [&] { check_visible_name(name); });
      if (std::ranges::count(names, name) > 0)
        throw InputError("--names: " + in_quotes(name) + " is given twice");
      names.push_back(name);
    }
    if (names.size() != request.targets.size()) {
      throw InputError(fmt::format("--names: {} for {}", counted(std::ssize(names), "name"),
                                   counted(std::ssize(request.targets), "target")));
    }
  }
  std::vector<std::filesystem::path> files;
  files.reserve(names.size());
  for (const std::string& name : names)
    files.push_back(std::filesystem::path(invocation.text("--output")) / (name + ".toml"));
  return files;
}

void ready_balance_folder(const Invocation& invocation, const std::vector<std::filesystem::path>& presets) {
  for (const std::filesystem::path& preset : presets) {
    check_distinct(invocation.text("--config"), preset);
    for (const std::string& agent : invocation.all("AGENT")) check_distinct(agent, preset);
  }
  const std::filesystem::path folder = invocation.text("--output");
  make_folder(folder);
  const auto has_command = [&](std::string_view head, std::string_view before) {
    const auto is_of = [&](const std::string& program) {
      return head.find(fmt::format("{}{} balance ", before, shell_quoted(program))) != std::string_view::npos;
    };
    return is_of("holmgang") || is_of(invocation.program) || is_of(invocation.text("GAME"));
  };
  for (const std::filesystem::path& preset : presets) {
    check_writable_as(preset, "a preset that balance wrote", [&](std::string_view head) {
      return head.starts_with("# ") && has_command(head.substr(0, head.find('\n')), "# ");
    });
  }
  check_writable_as(folder / balance_json_file, "the JSON of balance", [&](std::string_view head) {
    return head.starts_with('{') && has_command(head, R"("command": ")");
  });
  check_writable_as(folder / balance_page_file, ".html");
}

/// With the seed, and without the flags that have no bearing on the results.
std::string balance_command_line(const Invocation& invocation, Seed seed) {
  const auto word = [](const std::string& text) {
    std::string unmarked = text;
    std::erase_if(unmarked, [](char c) { return c == '=' || c == ',' || c == ':' || c == '%'; });
    return " " + (shell_quoted(unmarked) == unmarked ? text : shell_quoted(text));
  };
  const std::set<std::string> left_out{"-o,--output", "--names", "--jobs", "--ray", "--json", "--seed"};
  std::string line = shell_quoted(invocation.program) + " balance";
  for (const Argument& argument : balance_command().arguments) {
    if (left_out.contains(argument.name)) continue;
    const bool is_flag = argument.name.starts_with('-');
    for (const std::string& given : invocation.all(argument.name))
      line += (is_flag ? " " + argument.name : "") + (is_flag && argument.value.empty() ? "" : word(given));
  }
  return fmt::format("{} --seed {}", line, seed);
}

void print_balance(const balancing::Request& request, const balancing::Findings& findings) {
  using balancing::percent_text;
  const auto range_text = [](double low, double high) {
    return percent_text(low) + " to " + percent_text(high);
  };
  fmt::print("{}: {} matches on {}, seed {}\n\n", printable(balancing::line_up_of(request.plan)),
             findings.matches, counted(request.one_map ? 1 : findings.maps, "map"), request.plan.seed);

  const balancing::Curve curve(findings.samples);
  std::vector<Row> rows{{request.knob.key, "matches", "won", "curve", ""}};
  for (const auto& [value, sample] : findings.samples) {
    const double rate = curve.at(value).rate;
    rows.push_back({fmt::format("{}", value), sample.matches(), percent_text(sample.rate()),
                    percent_text(rate), std::string(std::lround(40 * rate), '#')});
  }
  print_table(rows);

  fmt::print("\nMeasured on {} that the search had not used:\n\n",
             request.one_map ? "seeds" : "maps and seeds");
  rows = {{"target", request.knob.key, "win rate", "95% interval", "matches", ""}};
  for (const balancing::Answer& answer : findings.answers) {
    const ai::Estimate rate = answer.measured.estimate();
    rows.push_back({percent_text(answer.target), fmt::format("{}", answer.value), percent_text(rate.value),
                    range_text(rate.low, rate.high), answer.measured.matches(),
                    std::string(answer.reached ? "reached" : "NOT reached") +
                        (answer.attempts > 1 ? ", at the second attempt" : "")});
  }
  print_table(rows);
  for (const std::string& note : balancing::notes_on(request, findings))
    fmt::print("\n{}\n", printable(note));
}

/// Programs are tried with a value for the knob, since they may need one.
std::unique_ptr<lab::Runner> balance_runner(const Invocation& invocation, lab::Conditions conditions,
                                            const balancing::Request& request) {
  conditions.teams = static_cast<int>(request.plan.teams.size());
  return runner_from(invocation, conditions, turned(request.plan, request.knob, request.knob.low).teams);
}

/// A program says that a parameter is an integer only by rejecting a fraction. The search then starts again.
balancing::Findings search_balance(const Invocation& invocation, const lab::Conditions& conditions,
                                   balancing::Request& request, std::unique_ptr<lab::Runner> runner) {
  const auto search = [&] {
    ProgressBar bar;
    balancing::Findings findings =
        balancing::balance(invocation.registry, *runner, request,
                           [&](std::int64_t played, std::int64_t expected, const char* stage) {
                             bar.show(played, expected, stage);
                           });
    bar.erase();
    return findings;
  };
  try {
    return search();
  } catch (const InputError& error) {
    balancing::Knob& knob = request.knob;
    const bool may_be_whole = !knob.whole && !knob.is_rule && !request.plan.teams.front().program.empty() &&
                              knob.low == std::round(knob.low) && knob.high == std::round(knob.high);
    if (!may_be_whole || std::string_view(error.what()).find(knob.key) == std::string_view::npos) throw;
    knob.whole = true;
  }
  runner.reset();
  runner = balance_runner(invocation, conditions, request);
  return search();
}

int find_balance(const Invocation& invocation) {
  const lab::Conditions conditions = conditions_from(invocation);
  balancing::Request request = balance_request_from(invocation, conditions);
  const std::vector<std::filesystem::path> presets = preset_files_from(invocation, request);
  std::unique_ptr<lab::Runner> runner = balance_runner(invocation, conditions, request);
  if (!presets.empty()) ready_balance_folder(invocation, presets);

  const balancing::Findings findings = search_balance(invocation, conditions, request, std::move(runner));

  // Printed first, so that a file that cannot be written loses nothing.
  const std::string command = balance_command_line(invocation, request.plan.seed);
  const Value summary = balancing::summary_of(request, findings, command);
  invocation.has("--json") ? print_json(summary) : print_balance(request, findings);
  std::fflush(stdout);
  for (const balancing::AgentFaults& faults : findings.faults) {
    if (faults.matches == 0) continue;
    fmt::print(stderr, "warning: {} had faults in {}\n", printable(faults.example.agent),
               faults.matches == 1 ? "one match" : fmt::format("{} matches", faults.matches));
    print_log(stderr, faults.example.log);
  }

  if (!presets.empty()) {
    const std::filesystem::path folder = invocation.text("--output");
    for (std::size_t i = 0; i < presets.size(); ++i) {
      write_file(presets[i], balancing::preset_text(request, conditions.map_settings, findings.answers[i],
                                                    folder, command));
    }
    write_file(folder / balance_json_file, to_json(summary, JsonStyle::indented) + "\n");
    write_file(folder / balance_page_file, lab::report_page("balance", summary));
    if (!invocation.has("--json")) {
      fmt::print("\n");
      for (const std::filesystem::path& preset : presets) print_written(preset, false);
      for (const char* file : {balance_json_file, balance_page_file}) print_written(folder / file, false);
    }
  }
  return std::ranges::all_of(findings.answers, &balancing::Answer::reached) ? 0 : 1;
}

}  // namespace

Command balance_command() {
  return {"balance", "Find the value of a parameter or rule at which an agent wins a chosen share",
          with_lab_flags(
              {{"GAME", "", "See `holmgang list games`", Count::one},
               {"AGENT", "", std::string("The agent, then an opponent for each other team. ") + agent_help,
                Count::some},
               {"--tune", "KEY=LOW..HIGH", "A parameter or seat option of the first agent, or a rule",
                Count::one},
               {"--target", "P[,P...]", "The first agent's win rates to aim for; a draw is half", Count::one},
               {"--tolerance", "P",
                "How near to each target; by default 0.03. Half of it takes four times as long"},
               {"--role", "TEAM",
                "The first agent's team, where teams have different roles; by default the first"},
               {"--whole", "", "Try only whole numbers, as a program's parameter may need"},
               {"-o,--output", "DIR", "Write a preset for each target, the JSON and a report page"},
               {"--names", "NAME[,NAME...]", "For the presets, in the order of the targets"}}),
          "balance steal-tower markov casual --tune idle_chance=0..0.9 --target 0.25,0.5,0.75 -o ladder",
          find_balance};
}

}  // namespace holmgang::cli

#include <fmt/core.h>

#include <algorithm>

#include "cli/options.hpp"
#include "cli/output.hpp"
#include "holmgang/core/text.hpp"
#include "hosting/programs/command_line.hpp"
#include "lab/conformance/harness.hpp"

namespace holmgang::cli {
namespace {

std::vector<std::string> check_names() {
  std::vector<std::string> names;
  for (const conformance::Check& check : conformance::all_checks()) names.emplace_back(check.name);
  return names;
}

/// Names the map and its size too, so that other commands can be given the same.
std::string options_to_reproduce(const MatchSpec& spec, int turns) {
  std::string options =
      fmt::format("--turns {} --seed {} --map {}", turns, spec.plan.seed, shell_quoted(spec.map));
  for (const auto& [prefix, settings] : {std::pair{"map.", &spec.map_settings}, {"", &spec.plan.rules}}) {
    for (const Setting& setting : *settings)
      options += fmt::format(" --set {}={}", shell_quoted(prefix + setting.key), shell_quoted(setting.value));
  }
  return options;
}

int conform(const Invocation& invocation) {
  using conformance::Status;
  const std::vector<std::string> names = check_names(), &wanted = invocation.all("CHECK");
  for (const std::string& name : wanted) {
    if (std::ranges::count(names, name) == 0) throw InputError(unknown_name("check", name, names));
  }
  MatchSpec spec{.plan = {.game = invocation.text("GAME")}};
  spec.plan.seed = invocation.has("--seed") ? seed_from(invocation) : 1;
  apply_match_options(invocation, spec);
  const int turns = number_from(invocation, "--turns", 1, 10'000, conformance::Harness::default_turns);
  conformance::Harness harness(invocation.registry, spec, turns);

  const bool as_json = invocation.has("--json");
  Value::List checks;
  int failures = 0;
  for (const conformance::Check& check : conformance::all_checks()) {
    if (!wanted.empty() && std::ranges::count(wanted, check.name) == 0) continue;
    if (!as_json) fmt::print("{:15}", check.name);
    std::fflush(stdout);  // A game that crashes the program leaves the check's name behind.
    const auto [status, message] = harness.run(check);
    const char* cause = status == Status::failed ? check.usual_cause : "";
    failures += status == Status::failed || (status != Status::passed && invocation.has("--strict")) ? 1 : 0;
    checks.emplace_back(Value::Object{
        {"name", check.name}, {"status", name_of(status)}, {"message", message}, {"usual_cause", cause}});
    if (as_json) continue;
    fmt::print("{:9}{}\n", status == Status::failed ? "FAILED" : name_of(status), check.claim);
    if (!message.empty()) fmt::print("    {}\n", printable(message));
    if (status != Status::failed) continue;
    fmt::print("    Usual cause: {}\n    To reproduce: {} conform {} {} {}\n", cause,
               printable(shell_quoted(invocation.started_as)), spec.plan.game, check.name,
               printable(options_to_reproduce(harness.spec(), turns)));
  }
  if (as_json) {
    print_json(Value::Object{
        {"game", spec.plan.game}, {"seed", spec.plan.seed}, {"passed", failures == 0}, {"checks", checks}});
  } else if (failures == 0) {
    fmt::print("\n{} conforms.\n", spec.plan.game);
  } else {
    fmt::print("\n{} did not pass.{}\n", counted(failures, "check"),
               failures > 1 ? " Mend the first, since one fault may fail several." : "");
  }
  return failures == 0 ? 0 : 1;
}

}  // namespace

Command conform_command() {
  return {"conform",
          "Test a game's determinism, copies, saves, replays and hidden information",
          {{"GAME", "", "See `holmgang list games`", Count::one},
           {"CHECK", "", "By default all", Count::any, check_names()},
           {"--turns", "N", "Of each match; by default 80"},
           {"--seed", "N", "Of the map and the first match; by default 1"},
           {"--strict", "", "Also fail if a check warns or is skipped"},
           map_flag(),
           set_flag("Set a rule, or with map.KEY a parameter of the map"),
           config_flag(),
           json_flag()},
          "conform paintbol",
          conform};
}

}  // namespace holmgang::cli

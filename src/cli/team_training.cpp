#include "cli/team_training.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <system_error>

#include "cli/lab_options.hpp"
#include "cli/options.hpp"
#include "cli/task_options.hpp"
#include "core/toml_document.hpp"
#include "holmgang/core/files.hpp"
#include "holmgang/core/text.hpp"
#include "hosting/programs/interpreters.hpp"

namespace holmgang::cli {
namespace {

/// `-c` would import from the working folder first.
constexpr const char* trainer_script = R"(
import importlib.util, sys
sys.path[:] = filter(None, sys.path)
if not all(map(importlib.util.find_spec, ("holmgang", "holmgang._training"))):
    print("holmgang: training needs Holmgang's Python package with its train extra. In a checkout, run:",
          sys.executable, "-m pip install '.[train]'", file=sys.stderr)
    sys.exit(2)
from holmgang._training.command import main
main()
)";

void refuse_other_flags(const Invocation& invocation) {
  constexpr std::array taken{"GAME",   "--task",   "--output", "--steps", "--recipe", "--against",
                             "--seed", "--config", "--set",    "--jobs",  "--json",   "--test-matches"};
  for (const auto& [name, values] : invocation.given) {
    if (!values.empty() && std::ranges::count(taken, name) == 0)
      throw InputError(name + " is for an AGENT that learns a table, not for training a team");
  }
}

/// A list of tables, of which later ones win.
Value recipe_from(const Invocation& invocation) {
  Value::List tables;
  tables.reserve(invocation.all("--recipe").size() + 2);
  for (const std::string& line : invocation.all("--recipe")) {
    try {
      tables.push_back(parse_toml_document(line, "--recipe " + line));
    } catch (const InputError& error) {
      throw InputError(
          fmt::format(R"({}. Write TOML, as in gamma=0.9 or 'opponents=["NAME"]')", error.what()));
    }
  }
  if (invocation.has("--steps")) {
    const std::uint64_t steps = whole_number("--steps", invocation.text("--steps"), 1, 1'000'000'000'000);
    tables.emplace_back(Value::Object{{"steps", steps}});
  }
  if (invocation.has("--against"))
    tables.emplace_back(Value::Object{{"opponents", to_value(ref_to(invocation.all("--against")))}});
  return tables;
}

Value request_from(const Invocation& invocation) {
  refuse_other_flags(invocation);
  const GameEntry& game = invocation.registry.game(invocation.text("GAME"));
  if (game.encoder_options == nullptr)
    throw InputError(game.name + " has no encoder, so no network can play it");
  const std::optional<Task> task = task_from(invocation);
  Value::Object settings;
  const Settings given = settings_from(invocation);
  settings.reserve(given.size());
  for (const Setting& setting : given) settings.push_back({setting.key, setting.value});
  if (task && !settings.empty()) {
    throw InputError(
        "a task fixes its settings. Leave out --task, or change them for training alone, as in "
        "--recipe settings.time_limit=60");
  }
  if (!task && game.default_opponent.empty()) throw InputError(game.name + " has no bot to train against");
  output_format(invocation, {".npz"});
  check_writable(invocation.text("--output"));
  return Value::Object{{"game", game.name},
                       {"task", task ? Value(task->name) : Value()},
                       {"opponent", game.default_opponent},
                       {"settings", settings},
                       {"recipe", recipe_from(invocation)},
                       {"seed", invocation.has("--seed") ? seed_from(invocation) : 1},
                       {"jobs", jobs_from(invocation)},
                       {"test_matches", number_from(invocation, "--test-matches", 0, 1'000'000, 200)},
                       {"output", invocation.text("--output")},
                       {"json", invocation.has("--json")}};
}

}  // namespace

void train_team(const Invocation& invocation) {
  const std::string request = to_json(request_from(invocation));
  const std::string python = choose_python({});
  execl(python.c_str(), python.c_str(), "-c", trainer_script, request.c_str(), nullptr);
  throw std::system_error(errno, std::generic_category(), "cannot start " + python);
}

}  // namespace holmgang::cli

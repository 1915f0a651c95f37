#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "cli/new_game.hpp"
#include "cli/options.hpp"
#include "cli/output.hpp"
#include "holmgang/core/files.hpp"
#include "holmgang/core/text.hpp"
#include "hosting/programs/command_line.hpp"
#include "hosting/programs/environment.hpp"
#include "hosting/starters.hpp"
#include "hosting/team_count.hpp"

namespace holmgang::cli {
namespace {

namespace fs = std::filesystem;

std::string name_of_folder(const fs::path& folder) {
  return fs::weakly_canonical(fs::absolute(folder) / "file").parent_path().filename();
}

/// Writes none if one of them exists.
void write_new_files(const Invocation& invocation, const fs::path& folder, const std::string& name,
                     const std::map<std::string, std::string>& files) {
  std::error_code error;
  for (const auto& [file, text] : files) {
    if (fs::exists(fs::symlink_status(folder / file, error)))
      throw InputError((folder / file).string() + " exists already; choose another folder");
  }
  make_folder(folder);
  check_writable(folder / files.begin()->first);
  Value::List written;
  for (const auto& [file, text] : files) {
    make_folder((folder / file).parent_path());
    write_file(folder / file, text);
    written.emplace_back((folder / file).string());
    if (!invocation.has("--json")) fmt::print("Wrote {}\n", display(written.back()));
  }
  if (invocation.has("--json")) print_json(Value::Object{{"name", name}, {"files", written}});
}

void warn_without_sdk() {
  if (cpp_sdk().empty())
    fmt::print(
        stderr,
        "warning: this holmgang came without the C++ SDK, as a portable wheel does, so this will not build; "
        "install Holmgang from its sources, with pip or cmake --install\n");
}

/// The folder's name, made fit for TOML, CMake and the shell, and unlike any registered agent's.
std::string agent_name_for(const GameEntry& game, const fs::path& folder) {
  std::string name = name_of_folder(folder);
  std::ranges::replace_if(name, [](unsigned char c) { return std::isalnum(c) == 0 && c != '-'; }, '_');
  return game.has_agent(name) || name.empty() || name.front() == '-' ? "my_" + name : name;
}

int write_starter(const Invocation& invocation) {
  const GameEntry& game = invocation.registry.game(invocation.text("GAME"));
  std::string language = lower_case(invocation.text("LANGUAGE"));
  for (const auto& [other_name, name] : {std::pair{"py", "python"}, {"c++", "cpp"}, {"javascript", "js"}}) {
    if (language == other_name) language = name;
  }
  const fs::path folder = invocation.text("DIR");
  const std::string name = agent_name_for(game, folder);
  write_new_files(invocation, folder, name, starter_for(game, language, name));
  if (invocation.has("--json")) return 0;
  const std::string agent =
      printable(shell_quoted((folder.has_parent_path() ? folder : "." / folder).string()));
  std::string opponents;
  for (int team = fewest_teams(game, game.rules_with({})); team > 1; --team)
    opponents += " " + (game.agents.empty() ? agent : game.agents.front().name);
  fmt::print("\nTry it:\n  {3} check {0} {1}\n  {3} match {0} {1}{2}\n", game.name, agent, opponents,
             printable(shell_quoted(invocation.started_as)));
  if (language == "cpp") warn_without_sdk();
  return 0;
}

int write_game(const Invocation& invocation, const fs::path& folder) {
  const std::string name = game_name_for(invocation.registry, name_of_folder(folder));
  write_new_files(invocation, folder, name, new_game_files(starter_files(), name));
  warn_without_sdk();
  if (invocation.has("--json")) return 0;
  fmt::print(
      "\nTry it:\n  cd {0}\n  cmake -B build -G Ninja && cmake --build build\n  build/{1} play {1}\n"
      "README.md there says what else it can do.\n",
      printable(shell_quoted(folder.string())), name);
  return 0;
}

int write_new(const Invocation& invocation) {
  const bool is_game = invocation.text("GAME") == "game";
  if (is_game == invocation.has("DIR") || !invocation.has("LANGUAGE"))
    throw InputError("write `new GAME LANGUAGE DIR` for an agent, or `new game DIR` for a game");
  return is_game ? write_game(invocation, invocation.text("LANGUAGE")) : write_starter(invocation);
}

}  // namespace

Command new_command() {
  return {"new",
          "Write a working agent to start from, or with `new game DIR` a whole game",
          {{"GAME", "", "See `holmgang list games`", Count::one},
           {"LANGUAGE", "", "python, cpp, js or java", Count::optional, starter_languages()},
           {"DIR", "", "The folder to write it in", Count::optional},
           json_flag()},
          "new paintbol python my_bot",
          write_new};
}

}  // namespace holmgang::cli

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "cli/options.hpp"
#include "cli/output.hpp"
#include "holmgang/core/files.hpp"
#include "holmgang/core/text.hpp"
#include "hosting/programs/command_line.hpp"
#include "hosting/programs/environment.hpp"

namespace holmgang {
/// In a source file that the build writes.
EmbeddedFiles starter_files();
}  // namespace holmgang

namespace holmgang::cli {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> starter_languages() { return {"python", "cpp", "js"}; }

/// By name. A starter is the files of starters/any/LANGUAGE, and over them the game's starters/LANGUAGE.
std::map<std::string, std::string> starter_for(const GameEntry& game, const std::string& language) {
  std::map<std::string, std::string> files;
  for (const auto& layer : {files_below(starter_files(), "any/" + language + "/"),
                            files_below(game.files, "starters/" + language + "/")}) {
    for (const auto& [path, text] : layer) files[std::string(path)] = text;
  }
  return files;
}

/// The folder's name, made fit for TOML, CMake and the shell, and unlike any registered agent's.
std::string agent_name_for(const GameEntry& game, const fs::path& folder) {
  std::string name = fs::weakly_canonical(fs::absolute(folder) / "file").parent_path().filename();
  std::ranges::replace_if(name, [](unsigned char c) { return std::isalnum(c) == 0 && c != '-'; }, '_');
  return game.has_agent(name) || name.empty() || name.front() == '-' ? "my_" + name : name;
}

int write_starter(const Invocation& invocation) {
  const GameEntry& game = invocation.registry.game(invocation.text("GAME"));
  std::string language = lower_case(invocation.text("LANGUAGE"));
  for (const auto& [other_name, name] : {std::pair{"py", "python"}, {"c++", "cpp"}, {"javascript", "js"}}) {
    if (language == other_name) language = name;
  }
  const std::vector<std::string> languages = starter_languages();
  if (std::ranges::find(languages, language) == languages.end())
    throw InputError(unknown_name("language", language, languages));
  const std::map<std::string, std::string> files = starter_for(game, language);
  if (language == "cpp" && !files.contains("bot.cpp"))
    throw InputError(fmt::format("there is no C++ starter for {}; there are python and js", game.name));

  const fs::path folder = invocation.text("DIR");
  std::error_code error;
  for (const auto& [file, text] : files) {
    if (fs::exists(fs::symlink_status(folder / file, error)))
      throw InputError((folder / file).string() + " exists already; choose another folder");
  }
  make_folder(folder);
  check_writable(folder / files.begin()->first);
  const std::string name = agent_name_for(game, folder);
  Value::List written;
  for (const auto& [file, text] : files) {
    write_file(folder / file, filled_in(text, {{"@GAME@", game.name}, {"@NAME@", name}}));
    written.emplace_back((folder / file).string());
  }

  if (invocation.has("--json")) {
    print_json(Value::Object{{"name", name}, {"files", written}});
    return 0;
  }
  for (const Value& file : written) fmt::print("Wrote {}\n", display(file));
  const std::string agent =
      printable(shell_quoted((folder.has_parent_path() ? folder : "." / folder).string()));
  fmt::print("\nTry it:\n  holmgang check {0} {1}\n  holmgang match {0} {1} {2}\n", game.name, agent,
             game.agents.empty() ? agent : game.agents.front().name);
  if (language == "cpp" && cpp_sdk().empty())
    fmt::print(stderr,
               "warning: this holmgang came without the C++ SDK; install that with cmake --install\n");
  return 0;
}

}  // namespace

Command new_command() {
  return {"new",
          "Write a working agent to start from",
          {{"GAME", "", "See `holmgang list games`", Count::one},
           {"LANGUAGE", "", "python, cpp or js", Count::one, starter_languages()},
           {"DIR", "", "The folder to write it in", Count::one},
           json_flag()},
          "new paintbol python my_bot",
          write_starter};
}

}  // namespace holmgang::cli

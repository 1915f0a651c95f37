#include <fmt/core.h>

#include "cli/command.hpp"
#include "holmgang/core/files.hpp"
#include "holmgang/core/text.hpp"
#include "hosting/programs/command_line.hpp"
#include "hosting/types/generated_files.hpp"

namespace holmgang::cli {
namespace {

namespace fs = std::filesystem;

std::optional<std::string> source_at(const fs::path& path) {
  constexpr std::size_t most_bytes = 16U << 20U;
  std::error_code unreadable;
  return fs::exists(path, unreadable) ? std::optional(read_file(path, most_bytes)) : std::nullopt;
}

/// Files that are current are not touched, so that a build tool sees no change.
int update_sources(const Invocation& invocation, const std::string& command, TextFiles files) {
  const std::string folder = invocation.text("DIR");
  std::error_code unreadable;
  if (!fs::is_directory(folder, unreadable)) throw InputError("there is no folder " + in_quotes(folder));
  std::erase_if(files, [](const auto& file) {
    const std::string present = source_at(file.first).value_or("");
    if (!present.empty() && !is_generated(present))
      throw InputError(file.first + " was written by hand; give it another name");
    return present == file.second;
  });
  const bool only_checks = invocation.has("--check");
  for (const auto& [path, text] : files) {
    if (!only_checks) {
      make_folder(fs::path(path).parent_path());
      write_file(path, text);
    }
    fmt::print("{} {}\n", only_checks ? "Out of date:" : "Wrote", printable(path));
  }
  if (!only_checks || files.empty()) return 0;
  fmt::print("Run: {} {} {}\n", printable(shell_quoted(invocation.started_as)), command,
             printable(shell_quoted(folder)));
  return 1;
}

int write_game_types(const Invocation& invocation) {
  const GameEntry& game = invocation.registry.game(invocation.text("GAME"));
  const fs::path package = invocation.text("DIR");
  const fs::path module = package / "python/holmgang" / python_module_of(game);
  TextFiles own;
  for (const char* name : {"__init__.py", "_player.py"}) {
    if (const auto text = source_at(module / name)) own[name] = *text;
  }
  TextFiles files;
  for (const auto& [name, text] : python_types(game, own)) files[module / name] = text;
  if (std::error_code unreadable; fs::is_directory(package / "web", unreadable))
    files[package / "web/types.ts"] = typescript_types(game);
  return update_sources(invocation, "types " + game.name, files);
}

int write_common_types(const Invocation& invocation) {
  const fs::path checkout = invocation.text("DIR");
  return update_sources(invocation, "common-types",
                        {{checkout / "python/holmgang/_sdk/common.py", common_python_types()},
                         {checkout / "web/src/common.ts", common_typescript_types()}});
}

Argument check_flag() { return {"--check", "", "Write nothing, and exit with 1 if a file is out of date"}; }

}  // namespace

Command types_command() {
  return {"types",
          "Write a game's Python classes and TypeScript types, from its field lists",
          {{"GAME", "", "See `holmgang list games`", Count::one},
           {"DIR", "", "The game's package", Count::one},
           check_flag()},
          "types paintbol games/paintbol",
          write_game_types};
}

Command common_types_command() {
  return {.name = "common-types",
          .summary = "Write the types that all games share",
          .arguments = {{"DIR", "", "A checkout of Holmgang", Count::one}, check_flag()},
          .run = write_common_types,
          .hidden = true};
}

}  // namespace holmgang::cli

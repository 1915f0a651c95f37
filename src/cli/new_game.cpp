#include "cli/new_game.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cli/output.hpp"
#include "holmgang/core/text.hpp"
#include "hosting/programs/environment.hpp"

namespace holmgang::cli {
namespace {

/// A game's name is also a C++ namespace, a Python module, a CMake target and a file in the build folder.
constexpr std::string_view taken_names =
    " and as asm assert async auto await bool break case catch char class compl concept const continue def "
    "default del"
    " delete do double elif else enum errno except explicit export extern false finally float for friend "
    "from global goto if"
    " import in inline int is lambda linux long mutable namespace new nonlocal not operator or pass private "
    "protected"
    " public raise register requires return short signed sizeof static struct switch template this throw "
    "true try"
    " typedef union unix unsigned using virtual void volatile while with xor yield"
    " all clean embedded generated help install package test view web"
    " agent ai cli core detail encoded engine env evaluate fmt game games geometry glm holmgang hosting "
    "influence lab "
    "limits"
    " parallel_env play python ratings sb3_env sb3_policy server std tournament vector_env world"
    " admissible ahead analyse bearing blocks chosen configure cross describe exponential heading logarithm "
    "normalised pi power printable raised resolve restore rotated run seal simulate split trimmed tune "
    "unseal untrained ";

std::string identifier_of(std::string name) {
  std::ranges::replace(name, '-', '_');
  return name;
}

}  // namespace

std::string game_name_for(const Registry& registry, const std::string& folder_name) {
  std::string name = lower_case(folder_name);
  std::ranges::replace(name, ' ', '-');
  const std::string identifier = identifier_of(name);
  if (identifier.empty() ||
      identifier.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") != std::string::npos ||
      identifier.front() < 'a' || identifier.back() == '_' || identifier.find("__") != std::string::npos) {
    throw InputError(
        fmt::format("a game is named after its folder, and {} cannot be a name. Start with a letter, and "
                    "use a to z, digits and single hyphens, as in king-of-the-hill",
                    in_quotes(folder_name)));
  }
  const bool is_known = std::ranges::any_of(
      registry.games(), [&](const GameEntry& game) { return identifier_of(game.name) == identifier; });
  if (is_known || taken_names.find(" " + identifier + " ") != std::string_view::npos)
    throw InputError(
        fmt::format("a game is named after its folder, and the name {0} is taken; try my-{0}", name));
  return name;
}

std::map<std::string, std::string> new_game_files(EmbeddedFiles starters, const std::string& name) {
  const auto renamed = [&](std::string_view text) {
    // In two steps, since the new name may hold the old.
    return filled_in(filled_in(std::string(text), {{"my-game", "@1@"}, {"my_game", "@2@"}}),
                     {{"@1@", name}, {"@2@", identifier_of(name)}});
  };
  std::map<std::string, std::string> files;
  for (const auto& [path, text] : files_below(starters, "game/")) files[renamed(path)] = renamed(text);
  if (const Paths sdk = cpp_sdk(); !sdk.empty()) {
    files["local.cmake"] = fmt::format(
        "# For this machine only: the SDK of the program that wrote this game.\n"
        "set(HOLMGANG_SDK [==[{}]==])\n",
        sdk.front().string());
  }
  return files;
}

}  // namespace holmgang::cli

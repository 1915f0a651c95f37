#include <fmt/core.h>

#include <algorithm>

#include "cli/command.hpp"
#include "cli/output.hpp"
#include "holmgang/core/embedded_file.hpp"
#include "hosting/programs/command_line.hpp"

namespace holmgang {
/// In a source file that the build writes.
EmbeddedFiles shell_scripts();
}  // namespace holmgang

namespace holmgang::cli {
namespace {

std::vector<std::string> shell_names() {
  std::vector<std::string> names;
  names.reserve(shell_scripts().size());
  for (const EmbeddedFile& script : shell_scripts())
    names.emplace_back(script.path.substr(script.path.find('.') + 1));
  return names;
}

int print_script(const Invocation& invocation) {
  const std::vector<std::string> shells = shell_names();
  const auto found = std::ranges::find(shells, invocation.text("SHELL"));
  if (found == shells.end()) throw InputError(unknown_name("shell", invocation.text("SHELL"), shells));
  fmt::print("{}", filled_in(std::string(shell_scripts()[found - shells.begin()].text),
                             {{"@NAME@", shell_quoted(invocation.program)}}));
  return 0;
}

}  // namespace

Command completion_command() {
  return {"completion",
          "Print the script that lets a shell complete commands, flags and names",
          {{"SHELL", "", "bash, fish or zsh", Count::one, shell_names()}},
          "completion bash > ~/.holmgang.bash",
          print_script};
}

}  // namespace holmgang::cli

#include "hosting/programs/bounds.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "hosting/programs/command_line.hpp"
#include "hosting/programs/manifest.hpp"
#include "hosting/programs/sandbox.hpp"

namespace holmgang {
namespace {

namespace fs = std::filesystem;

/// It is a link to the Python that it was made from, wherever that is.
bool is_virtual_python(const fs::path& file) {
  const fs::path target = real_path(file);
  return is_present(file.parent_path().parent_path() / "pyvenv.cfg") &&
         target.parent_path().filename() == "bin" && target.filename().string().starts_with("python");
}

}  // namespace

bool is_open_to_all(const fs::path& path, const Sandbox& sandbox) {
  const fs::path target = real_path(path);
  return is_system_path(target) || target == own_executable() ||
         std::ranges::any_of(sandbox.share,
                             [&](const std::string& shared) { return is_within(target, real_path(shared)); });
}

void check_stays_within(const fs::path& path, const fs::path& folder, const Sandbox& sandbox) {
  const fs::path target = real_path(path);
  if (is_within(target, real_path(folder)) || is_open_to_all(target, sandbox)) return;
  throw InputError(fmt::format("{} {} outside its folder, {}; if the agent may read it, add --share {}",
                               path.string(), target == whole_path(path) ? "is" : "leads",
                               whole_path(folder).string(), shell_quoted(target.string())));
}

void check_bounds(const AgentSpec& agent, const Sandbox& sandbox) {
  const bool is_command = agent.program.starts_with(command_prefix);
  for (const fs::path& path : is_command ? files_named_by(agent.program) : Paths{whole_path(agent.program)}) {
    if (!agent.preset.empty()) {
      with_place(agent.preset,
                 [&] { check_stays_within(path, whole_path(agent.preset).parent_path(), sandbox); });
    } else if (!is_folder(path) && !(is_command && is_virtual_python(path))) {
      check_stays_within(path, path.parent_path(), sandbox);
    }
    if (const std::optional<fs::path> weights = external_data_of(real_path(path)))
      check_stays_within(*weights, weights->parent_path(), sandbox);
  }
}

Paths files_named_by(const std::string& program) {
  Paths files;
  for (const std::string& word : CommandLine(program.substr(command_prefix.size())).words) {
    if (const std::string value = option_value(word); is_file(value)) files.push_back(whole_path(value));
  }
  return files;
}

}  // namespace holmgang

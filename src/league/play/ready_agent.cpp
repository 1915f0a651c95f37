#include "league/play/ready_agent.hpp"

#include <fmt/core.h>

#include <fstream>

#include "holmgang/core/text.hpp"
#include "league/kits/kit.hpp"

namespace holmgang::league {
namespace {

/// The clocks charge nothing for sleep, by which one match could last for hours.
constexpr double most_sleep_in_a_match = 30;
constexpr std::uintmax_t most_built_bytes = std::uintmax_t{512} << 20U;

/// Not synced, since it is only a cache. An upload has no modes, so any file may be run.
void unpack_agent(const Files& files, const std::filesystem::path& folder) {
  for (const auto& [path, bytes] : files) {
    const std::filesystem::path file = folder / path;
    std::error_code error;
    std::filesystem::create_directories(file.parent_path(), error);
    if (!error && !std::ofstream(file, std::ios::binary).write(bytes.data(), std::ssize(bytes)).flush())
      error.assign(errno, std::generic_category());
    if (error == std::errc::filename_too_long || error == std::errc::not_a_directory ||
        error == std::errc::is_a_directory || error == std::errc::file_exists)
      throw InputError(fmt::format("{} cannot be unpacked: {}", in_quotes(path), error.message()));
    if (error) throw std::system_error(error, "cannot write " + file.string());
    std::filesystem::permissions(file, std::filesystem::perms::owner_all);
  }
}

void check_built_size(const std::filesystem::path& folder) {
  constexpr std::uintmax_t bytes_for_an_entry = 4096;
  std::uintmax_t bytes = 0;
  std::error_code gone;
  for (std::filesystem::recursive_directory_iterator entry(folder, gone); entry != end(entry);
       entry.increment(gone)) {
    const std::uintmax_t size = entry->is_symlink(gone) ? 0 : entry->file_size(gone);
    bytes += bytes_for_an_entry + (gone ? 0 : size);
    if (bytes > most_built_bytes)
      throw InputError(fmt::format("its build wrote more than {} MiB", most_built_bytes >> 20U));
  }
}

}  // namespace

ReadyAgent::ReadyAgent(const Registry& registry, const Hosting& hosting, AgentSpec agent, const Files& files,
                       const std::string& id, Author author, const MatchHooks& hooks)
    : spec_(std::move(agent)), programs_(registry, hosting) {
  if (files.empty()) return;
  require_tools(files);
  const std::filesystem::path root = scratch_.emplace().path() / "root",
                              folder = below_root(root, agent_folder);
  unpack_agent(files, folder);
  spec_.program = id;
  spec_.preset.clear();
  snapshots_ = {{.id = id,
                 .root = root,
                 .program = agent_folder,
                 .folder = agent_folder,
                 .trusted = false,
                 .copied = {agent_folder},
                 .hides_engine = author == Author::student,
                 .most_sleep = most_sleep_in_a_match}};
  programs_ = Programs(registry, hosting, snapshots_);
  programs_.prepare_one(spec_, {.heartbeat = [&] {
                          hooks.heartbeat();
                          check_built_size(folder);
                        }});
}

}  // namespace holmgang::league

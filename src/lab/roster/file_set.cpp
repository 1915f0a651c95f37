#include "lab/roster/file_set.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "holmgang/core/text.hpp"
#include "hosting/programs/bounds.hpp"
#include "hosting/programs/sandbox.hpp"
#include "lab/store/schema.hpp"

namespace holmgang::lab {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t most_snapshot_gibibytes = 4;
constexpr std::size_t most_snapshot_files = 100'000;

bool is_cache_folder(const fs::path& folder) {
  return is_present(folder / "CACHEDIR.TAG") || is_present(folder / "CMakeCache.txt");
}

/// What editors, version control and Python keep in a folder.
bool is_tools_own(const fs::path& path) {
  const std::string name = path.filename();
  return is_one_of(name, {"__pycache__", ".hg", ".svn", ".cache", ".idea", ".vscode", ".gradle", ".DS_Store",
                          ".ipynb_checkpoints"}) ||
         name.starts_with(".git") || name.starts_with("._") || name.ends_with(".swp") ||
         is_cache_folder(path);
}

}  // namespace

bool is_output(const fs::path& file) {
  const std::string name = file.filename();
  for (const char* ending : {"~", ".log", ".pyc", ".hreplay", ".html", "-wal", "-shm", "-journal"}) {
    if (name.ends_with(ending)) return true;
  }
  std::error_code unreadable;
  return fs::equivalent(file, "/proc/self/fd/1", unreadable) ||
         fs::equivalent(file, "/proc/self/fd/2", unreadable) || is_results_file(file) ||
         is_balance_file(file);
}

void FileSet::add(const fs::path& source, const fs::path& place, const fs::path& key) {
  add_real(real_path(source), place, key, real_path(source));
}

void FileSet::add_from(const fs::path& folder, const fs::path& path) {
  if (is_output(path) || is_tools_own(path)) return;
  if (sandbox_) check_stays_within(path, folder, *sandbox_);
  if (is_present(path)) add(path, path, path.lexically_relative(folder));
}

void FileSet::add_entry(const fs::path& source, const fs::path& place, const fs::path& key,
                        const fs::path& top) {
  const bool is_environment = is_present(source / "pyvenv.cfg");
  if (!is_present(source) || (!is_environment && (is_tools_own(source) || is_output(source)))) return;
  const fs::path target = real_path(source);
  const bool stays_within = is_within(target, top);
  if (target != source && (stays_within || is_system_path(target))) {
    if (!entries_.contains(place))
      hold(place, {.link = stays_within ? target.lexically_relative(source.parent_path()) : target});
    return count(place, key);
  }
  if (sandbox_) check_stays_within(source, top, *sandbox_);
  is_environment ? add_installation(place) : add_real(target, place, key, stays_within ? top : target);
}

void FileSet::add_real(const fs::path& source, const fs::path& place, const fs::path& key,
                       const fs::path& top) {
  if (access(source.c_str(), R_OK) != 0) throw InputError(place.string() + " cannot be read");
  if (fs::is_regular_file(source)) {
    hold(place, {source});
    return count(place, key);
  }
  if (!fs::is_directory(source))
    throw InputError(place.string() + " is neither a file nor a folder, so a snapshot cannot hold it");
  if (!open_folders_.insert(source).second)
    throw InputError(place.string() + " is a link that leads in a circle, so a snapshot cannot hold it");
  hold(place, {});
  const std::set<fs::path> children(fs::directory_iterator(source), {});
  for (const fs::path& child : children)
    add_entry(child, place / child.filename(), key / child.filename(), top);
  open_folders_.erase(source);
}

void FileSet::hold(const fs::path& place, const Entry& entry) {
  const auto [held, is_new] = entries_.insert_or_assign(place, entry);
  if (is_new && !entry.source.empty()) bytes_ += fs::file_size(entry.source);
  if (entries_.size() <= most_snapshot_files && bytes_ <= most_snapshot_gibibytes << 30U) return;
  throw InputError(fmt::format("with {}, its files are more than a snapshot holds: {} GiB in {} files",
                               place.string(), most_snapshot_gibibytes, most_snapshot_files));
}

}  // namespace holmgang::lab

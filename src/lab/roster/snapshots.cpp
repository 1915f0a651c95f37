#include "lab/roster/snapshots.hpp"

#include <fmt/core.h>

namespace holmgang::lab {

namespace fs = std::filesystem;

Snapshot Snapshots::take(const AgentFiles& agent, bool is_sandboxed) {
  if (!scratch_) scratch_.emplace();
  const fs::path root = scratch_->path() / std::to_string(++taken_);
  Snapshot snapshot{fmt::format("snapshot {}", taken_), root, agent.program, agent.folder};
  // Nothing is written through a link that the snapshot holds.
  fs::path last_link;
  try {
    fs::create_directories(below_root(root, agent.folder));
    for (const auto& [place, entry] : agent.files.entries()) {
      if (!last_link.empty() && is_within(place, last_link)) continue;
      if (snapshot.copied.empty() || !is_within(place, snapshot.copied.back()))
        snapshot.copied.push_back(place);
      const fs::path target = below_root(root, place);
      fs::create_directories(entry.source.empty() && entry.link.empty() ? target : target.parent_path());
      if (!entry.link.empty()) {
        fs::create_symlink(entry.link, target);
        last_link = place;
      } else if (!entry.source.empty()) {
        copy(entry.source, target, agent.is_built && is_within(place, agent.folder));
      }
    }
    for (const fs::path& installation : agent.files.installations()) {
      snapshot.installations.push_back(installation);
      const fs::path target = below_root(root, installation);
      if (is_sandboxed || !fs::exists(installation) || fs::exists(target)) continue;
      fs::create_directories(target.parent_path());
      fs::create_symlink(installation, target);
    }
  } catch (const fs::filesystem_error& error) {
    throw std::runtime_error(fmt::format("cannot copy {} to {}: {}", error.path1().string(),
                                         scratch_->path().parent_path().string(), error.code().message()));
  }
  if (!is_sandboxed) writable_roots_.push_back(root);
  return snapshot;
}

void Snapshots::copy(const fs::path& source, const fs::path& target, bool will_be_changed) {
  if (!will_be_changed) {
    const auto [first, is_new] = first_copies_.try_emplace(source, target);
    std::error_code no_link;
    if (!is_new) fs::create_hard_link(first->second, target, no_link);
    if (!is_new && !no_link) return;
  }
  fs::copy_file(source, target);
  // A build goes by the times.
  fs::last_write_time(target, fs::last_write_time(source));
}

Snapshots::FileTimes Snapshots::writable_files() const {
  FileTimes times;
  for (const fs::path& root : writable_roots_) {
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(root)) {
      if (!entry.is_symlink() && entry.is_regular_file() && entry.path().extension() != ".pyc")
        times[entry] = entry.last_write_time();
    }
  }
  return times;
}

bool Snapshots::rescue_written_files(const fs::path& folder) const {
  bool any = false;
  for (const auto& [file, time] : writable_files()) {
    if (const auto before = before_play_.find(file); before != before_play_.end() && before->second == time)
      continue;
    const fs::path target = folder / file.lexically_relative(writable_roots_.front().parent_path());
    fs::create_directories(target.parent_path());
    any = fs::copy_file(file, target) || any;
  }
  return any;
}

}  // namespace holmgang::lab

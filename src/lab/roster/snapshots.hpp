#pragma once

#include "hosting/programs/scratch_folder.hpp"
#include "hosting/programs/snapshot.hpp"
#include "lab/roster/agent_files.hpp"

namespace holmgang::lab {

/// The copies that a tournament plays. They are removed with this object.
class Snapshots {
 public:
  /// Throws std::runtime_error if there is no room.
  Snapshot take(const AgentFiles& agent, bool is_sandboxed);

  /// Call it once the copies are built.
  void begin_play() { before_play_ = writable_files(); }
  /// Keeps in `folder` the files that unconfined agents have made or changed in their copies. False if there
  /// were none.
  bool rescue_written_files(const std::filesystem::path& folder) const;

 private:
  using FileTimes = std::map<std::filesystem::path, std::filesystem::file_time_type>;

  void copy(const std::filesystem::path& source, const std::filesystem::path& target, bool will_be_changed);
  FileTimes writable_files() const;

  std::optional<ScratchFolder> scratch_;
  int taken_ = 0;
  /// By source. A file that several agents have takes its room once, and is the same for all.
  std::map<std::filesystem::path, std::filesystem::path> first_copies_;
  FileTimes before_play_;
  Paths writable_roots_;
};

}  // namespace holmgang::lab

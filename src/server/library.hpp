#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <set>

#include "holmgang/engine/replay.hpp"
#include "holmgang/world/map.hpp"

namespace holmgang::server {

inline constexpr std::string_view map_extension = ".hmap";
inline constexpr std::string_view replay_extension = ".hreplay";

/// Holmgang's folder among the user's data, by the XDG rules. It need not exist yet.
std::filesystem::path data_folder();

/// The maps, replays and tournaments directly in one folder. A name from the browser never leads anywhere
/// else, by a link neither.
class Library {
 public:
  explicit Library(const std::filesystem::path& folder)
      : folder_(std::filesystem::absolute(folder).lexically_normal()) {}

  const std::filesystem::path& folder() const { return folder_; }
  /// Also offers one replay from elsewhere, and returns its name.
  std::string include(const std::filesystem::path& file);

  /// Each as {name, modified, bytes}, newest first.
  Value list(std::string_view extension) const;
  /// Throws HttpError.
  std::filesystem::path find(const std::string& name, std::string_view extension) const;

  /// Throws InputError if nothing can be saved here.
  void check_can_save() const;
  /// Returns the file's name. Throws InputError or HttpError.
  std::string save_map(const std::string& name, const Map& map, bool overwrite);
  /// A new name for a replay. It is withheld.
  std::filesystem::path reserve_replay(const std::string& game);
  /// Until it is released, the file is neither listed nor found.
  void withhold(const std::filesystem::path& file);
  void release(const std::filesystem::path& file);

 private:
  bool is_withheld(const std::filesystem::path& file) const;

  std::filesystem::path folder_;
  std::map<std::string, std::filesystem::path> included_;
  std::set<std::filesystem::path> withheld_;
  mutable std::mutex mutex_;
};

}  // namespace holmgang::server

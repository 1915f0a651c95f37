#pragma once

#include <map>
#include <set>

#include "holmgang/hosting.hpp"
#include "hosting/programs/environment.hpp"

namespace holmgang::lab {

/// The files that a snapshot is to hold, and those that make the agent's version. Paths are absolute.
/// What a snapshot cannot hold throws InputError with its name.
class FileSet {
 public:
  /// With neither a source nor a link, it is a folder.
  struct Entry {
    std::filesystem::path source, link;
  };

  /// Under a sandbox, links may not lead out of what is added. Without one they are followed.
  explicit FileSet(const std::optional<Sandbox>& sandbox) : sandbox_(sandbox) {}

  /// A file, or a folder without its caches, its tools' files and Holmgang's outputs. `key` names it in the
  /// version, and the agent finds it at `place`.
  void add(const std::filesystem::path& source, const std::filesystem::path& place,
           const std::filesystem::path& key);
  /// As an entry of `folder`, which may be a link.
  void add_from(const std::filesystem::path& folder, const std::filesystem::path& path);
  /// What is used where it is.
  void add_installation(const std::filesystem::path& path) { installations_.insert(path); }
  /// Counts a file without holding it.
  void count(const std::filesystem::path& place, const std::filesystem::path& key) {
    counted_.emplace(place, key);
  }

  /// By place, so a folder comes before its content.
  const std::map<std::filesystem::path, Entry>& entries() const { return entries_; }
  /// Keys by place.
  const std::map<std::filesystem::path, std::string>& counted() const { return counted_; }
  const std::set<std::filesystem::path>& installations() const { return installations_; }

 private:
  /// Links that stay within the real folder `top` stay links.
  void add_entry(const std::filesystem::path& source, const std::filesystem::path& place,
                 const std::filesystem::path& key, const std::filesystem::path& top);
  void add_real(const std::filesystem::path& source, const std::filesystem::path& place,
                const std::filesystem::path& key, const std::filesystem::path& top);
  void hold(const std::filesystem::path& place, const Entry& entry);

  const std::optional<Sandbox>& sandbox_;
  std::map<std::filesystem::path, Entry> entries_;
  std::map<std::filesystem::path, std::string> counted_;
  std::set<std::filesystem::path> installations_;
  std::set<std::filesystem::path> open_folders_;
  std::uintmax_t bytes_ = 0;
};

/// A log, replay, page or results database, or where this program's output goes. No snapshot holds one.
bool is_output(const std::filesystem::path& file);

}  // namespace holmgang::lab

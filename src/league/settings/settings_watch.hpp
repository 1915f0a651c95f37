#pragma once

#include <mutex>

#include "league/settings/settings.hpp"

namespace holmgang::league {

/// Follows league.toml and the files that it names, from any number of threads.
class SettingsWatch {
 public:
  /// Throws InputError for settings that do not go with the league's database.
  using Check = std::function<void(const LeagueSettings&)>;

  /// Throws InputError.
  SettingsWatch(const Registry& registry, std::filesystem::path folder, Check check);

  /// The last that had no fault.
  std::shared_ptr<const LeagueSettings> settings();
  /// Empty if the file has no fault now.
  std::string error();

 private:
  void read();
  void read_if_changed();

  const Registry& registry_;
  std::filesystem::path folder_;
  Check check_;
  std::mutex mutex_;
  std::vector<std::filesystem::path> sources_;
  std::string stamp_, error_;
  std::chrono::steady_clock::time_point last_read_;
  std::shared_ptr<const LeagueSettings> settings_;
};

}  // namespace holmgang::league

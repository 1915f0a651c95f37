#pragma once

#include "hosting/programs/programs.hpp"
#include "lab/play/batch.hpp"
#include "lab/roster/names.hpp"
#include "lab/roster/snapshots.hpp"

namespace holmgang::lab {

struct LineupOptions {
  Paths shared;                          ///< What every program gets.
  std::vector<std::string> compiled_in;  ///< As in SnapshotContext.
  bool skips_broken = false;
  bool plays_here = true;  ///< Otherwise programs are built and tried here only to skip the broken.
  int jobs = 1;
  MatchHooks hooks;
  Settings trial_settings;  ///< The first agent is tried with these too. They are no part of its version.
};

struct SkippedAgent {
  std::string text;  ///< As it was named.
  InputError cause;
};

/// What to do about a log that speaks of a missing file. Empty for any other.
std::string hint_on_files(std::string_view log);

/// A tournament's entrants. Each program is copied to a snapshot that lasts as long as this object, built
/// there, and tried.
class Lineup {
 public:
  /// Throws InputError naming all the agents that cannot be run, unless it skips them, and HostError.
  Lineup(const Registry& registry, const Conditions& conditions, const std::vector<std::string>& texts,
         const LineupOptions& options);

  const std::vector<Entrant>& entrants() const { return entrants_; }
  const std::vector<Snapshot>& snapshots() const { return snapshots_; }
  /// None unless they were tried here.
  const std::optional<Programs>& programs() const { return programs_; }
  const std::vector<SkippedAgent>& skipped() const { return skipped_; }
  /// The files that scripts name but do not get, because they share a folder.
  const std::set<std::filesystem::path>& left_behind() const { return left_behind_; }
  const Snapshots& copies() const { return copies_; }

 private:
  Snapshots copies_;
  std::vector<Entrant> entrants_;
  std::vector<Snapshot> snapshots_;
  std::optional<Programs> programs_;
  std::vector<SkippedAgent> skipped_;
  std::set<std::filesystem::path> left_behind_;
};

}  // namespace holmgang::lab

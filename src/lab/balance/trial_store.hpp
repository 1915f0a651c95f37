#pragma once

#include <chrono>

#include "lab/roster/names.hpp"
#include "lab/store/records.hpp"
#include "lab/store/run_lock.hpp"
#include "lab/store/sqlite.hpp"

// The database of `balance`. The search follows from its matches' results alone, so a run resumes by starting
// from the top and looking up each match before it plays it.
namespace holmgang::lab::balancing {

/// What tells apart the matches of the same agents under the same settings.
struct TrialKey {
  Seed map_seed = 0, seed = 0;
  int side = 0;       ///< The first agent's team.
  std::string tuned;  ///< Each knob with its value.
};

struct TrialResult {
  double points = 0;                                ///< The first agent's.
  std::vector<std::optional<PlayerResult>> faults;  ///< The worst of each agent. Empty if none had any.
};

struct StoreSpec {
  std::filesystem::path path;  ///< If empty, it is named after the settings, the agents and the `question`.
  std::optional<Seed> seed;    ///< By default the database's, or else a random one.
  Conditions conditions;
  std::vector<Entrant> entrants;
  std::vector<std::string> question;  ///< What is tuned, and for which team.
};

class TrialStore {
 public:
  /// An agent whose files are not those of the run before.
  struct Change {
    std::string name;
    std::vector<std::string> files;
  };

  /// Claims the database. Throws InputError, and leaves the file alone, if it is in use, is of another kind,
  /// or has matches under other settings.
  TrialStore(const Registry& registry, const StoreSpec& spec);
  TrialStore(const TrialStore&) = delete;
  TrialStore& operator=(const TrialStore&) = delete;
  /// A file that it made is removed again if it has no match.
  ~TrialStore();

  const std::filesystem::path& path() const { return path_; }
  Seed seed() const { return settings_.seed; }
  const std::vector<Change>& changes() const { return changes_; }
  /// The matches of these very agents that it had at the start, and those added since.
  std::int64_t held() const { return held_; }
  std::int64_t added() const { return added_; }
  /// How many of them all have been committed.
  std::int64_t safe() const { return held_ + committed_; }

  std::optional<TrialResult> find(const TrialKey& key);
  void add(const TrialKey& key, const TrialResult& result);
  /// Their cause may lie outside the agent's files, so that it can be mended without making a new version.
  void forget_crashes();
  void commit();
  /// Commits if the last commit was a second ago.
  void commit_if_due();
  /// For after a failure, which may have been the database's own.
  void commit_if_possible();

 private:
  void open(const Registry& registry, const StoreSpec& spec);
  void start_over();
  void enrol(const StoreSpec& spec);
  void close() noexcept;

  TournamentRecord settings_;
  std::filesystem::path path_;
  RunLock lock_;
  std::unique_ptr<Connection> database_;
  std::unique_ptr<Statement> find_, add_;
  std::int64_t lineup_ = 0;
  std::vector<Change> changes_;
  std::int64_t held_ = 0, added_ = 0, committed_ = 0;
  std::chrono::steady_clock::time_point last_commit_;
};

}  // namespace holmgang::lab::balancing

#pragma once

#include <set>

#include "lab/play/recent_maps.hpp"
#include "league/play/ready_agent.hpp"
#include "league/situation.hpp"

namespace holmgang::league {

/// Is called often, and may throw to abandon the work.
using Heartbeat = std::function<void()>;
using SharedAgent = std::shared_ptr<const ReadyAgent>;

/// Keeps one upload from playing, and no other: its own fault, a tool that the machine lacks, or a staff
/// bot that crashes against it.
class Unplayable : public InputError {
 public:
  Unplayable(const InputError& cause, SubmissionId submission, bool is_own_fault)
      : InputError(cause), submission_(submission), is_own_fault_(is_own_fault) {}
  SubmissionId submission() const { return submission_; }
  bool is_own_fault() const { return is_own_fault_; }

 private:
  SubmissionId submission_;
  bool is_own_fault_;
};

/// Plays a league's matches under one setup, from any number of threads. It builds each agent once.
class Arena {
 public:
  /// Installs the league's packages.
  Arena(League& league, const Situation& situation, const Heartbeat& heartbeat);

  const std::string& setup() const { return settings_->setup; }
  const lab::Conditions& conditions() const { return conditions_; }

  /// Throws Unplayable, and others for a trouble of the machine.
  SharedAgent upload(SubmissionId id, const Heartbeat& heartbeat);
  /// Throws InputError.
  SharedAgent staff(const StaffBot& bot, const Heartbeat& heartbeat);
  /// Frees the other uploads' folders.
  void keep_only(const std::set<SubmissionId>& submissions);

  /// Its seeds depend only on the league and the pairing, and for a staff bot not on the upload.
  lab::Batch batch_of(const Pairing& pairing, const AgentSpec& own, const AgentSpec& other) const;
  /// Of the batch's fixture in that place.
  FinishedMatch finished(const lab::Batch& batch, std::size_t place, lab::Outcome outcome) const;
  /// On this machine. `settings` have this setup and the pairing's bot. Throws as the two above do.
  std::vector<FinishedMatch> play(const Pairing& pairing, const LeagueSettings& settings,
                                  const Heartbeat& heartbeat);

 private:
  template <class Key>
  using Agents = std::map<Key, std::shared_future<SharedAgent>>;

  template <class Key>
  SharedAgent made_once(Agents<Key>& agents, const Key& key, const std::function<SharedAgent()>& make);
  SharedAgent make_upload(SubmissionId id, const Heartbeat& heartbeat) const;
  MatchConfig config_of(const lab::Fixture& fixture) const;
  int team_in(std::size_t place) const { return settings_->role.value_or(static_cast<int>(place)); }

  League& league_;
  std::shared_ptr<const LeagueSettings> settings_;
  LeagueRow seeds_;
  lab::Conditions conditions_;
  lab::FixturePlayer player_;
  lab::RecentMaps maps_;
  std::mutex mutex_;
  Agents<SubmissionId> uploads_;
  Agents<std::string> staff_;
};

/// Throws Unplayable if the pairing's staff bot crashed in one of the matches, which would give its marks
/// away.
void check_staff_played(const LeagueSettings& settings, const Pairing& pairing,
                        const std::vector<FinishedMatch>& matches);

/// Throws InputError unless the sandbox works, and std::runtime_error if the disk has no room for a build.
void check_machine(const Hosting& hosting, const Heartbeat& heartbeat);

}  // namespace holmgang::league

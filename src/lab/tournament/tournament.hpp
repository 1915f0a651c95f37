#pragma once

#include "lab/play/runner.hpp"
#include "lab/roster/names.hpp"
#include "lab/tournament/schedule.hpp"

namespace holmgang::lab {

struct TournamentSpec {
  Conditions conditions;          ///< They must be `detailed`.
  std::vector<Entrant> entrants;  ///< Of a Lineup.
  TournamentFormat format = TournamentFormat::round_robin;
  std::int64_t matches_per_pair = 2;  ///< An even number.
  int rounds = 0;                     ///< Of Swiss. Zero for the default.
  std::optional<Seed> seed;           ///< By default the database's, or else a random one.
  std::optional<int> role;            ///< As in a TournamentRecord. By default the database's, or else none.
  std::filesystem::path database;     ///< If empty, it is named after the conditions.
  std::string command;                ///< Without the role and the seed, which are added.
  ResultsWriter::OnWait on_wait;
};

/// An agent whose files or parameters are no longer those of its current version.
struct AgentChange {
  std::string name;
  int old_version = 0, new_version = 0;
  std::vector<std::string> files;
};

/// An entrant with other settings or partners, or on another kind of map. It has its name already.
struct Variant {
  Entrant entrant;
  Settings map_settings;  ///< Only in a report card.
};

/// One run on a results database. Call `enrol`, then `play`.
class Tournament {
 public:
  /// Claims the database. Throws InputError for a bad spec, or a database that does not go with it.
  Tournament(const Registry& registry, TournamentSpec spec);

  const std::filesystem::path& database() const { return spec_.database; }
  /// The spec's with the `kept_rules`. The runner must play under these.
  const Conditions& conditions() const { return spec_.conditions; }
  /// Those that the spec leaves open, and that the database has otherwise than a new match.
  const Settings& kept_rules() const { return kept_rules_; }
  const TournamentRecord& record() const { return record_; }
  /// In the order given.
  const std::vector<AgentRecord>& field() const { return field_; }
  ResultsReader results() const { return store_->reader(); }

  /// Names the entrants and settles their versions.
  std::vector<AgentChange> enrol();
  Schedule::Size size();
  /// Is called several times a second with the number of matches that are newly safe in the database. It may
  /// throw to stop the run.
  using OnProgress = std::function<void(std::size_t)>;
  /// Plays the missing matches. It takes over the runner's heartbeat.
  void play(Runner& runner, const OnProgress& on_progress);

  // For a report card, which chooses its own meetings. Of each, the first agent plays the role, and only it
  // may be a variant.
  const Entrant& entrant(std::size_t place) const { return spec_.entrants.at(place); }
  /// Call it after `enrol`. A variant is no part of the field.
  AgentId enrol_variant(const Variant& variant);
  void play(Runner& runner, const std::vector<Meeting>& meetings, const OnProgress& on_progress);
  /// In the order of their seeds, which is the same for every meeting.
  std::vector<MatchId> played_matches(const Meeting& meeting) const;

 private:
  Schedule schedule_of(const Meeting& meeting) const;
  /// Throws InputError for a mixed team that does not fit a side which it will play.
  void check_teams_fit(const Layout& layout) const;
  void keep_rules_of(const Registry& registry, const TournamentRecord& stored);
  void play_round(Runner& runner, const std::vector<Booking>& bookings, const OnProgress& on_progress,
                  const Settings& map_settings = {});

  const GameEntry& game_;
  TournamentSpec spec_;
  std::vector<ResolvedTeam> teams_;  ///< By entrant.
  Settings kept_rules_;
  TournamentRecord record_;
  std::unique_ptr<ResultsWriter> store_;
  std::vector<AgentRecord> field_;
  std::map<AgentId, Variant> variants_;
};

}  // namespace holmgang::lab

#include "lab/balance/trial_store.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "holmgang/core/archive.hpp"
#include "holmgang/core/text.hpp"
#include "lab/store/schema.hpp"
#include "lab/tournament/match_settings.hpp"

namespace holmgang::lab::balancing {
namespace {

constexpr std::int64_t trial_store_version = 1;

// SQLite keeps these comments, so `.schema` shows them.
constexpr const char* trial_tables = R"(
DROP TABLE IF EXISTS settings;
DROP TABLE IF EXISTS lineups;
DROP TABLE IF EXISTS trials;
CREATE TABLE settings (  -- One row. The tuned values are laid over these.
  game TEXT NOT NULL,
  rules_version INTEGER NOT NULL,
  rules TEXT NOT NULL,           -- JSON
  map TEXT NOT NULL,             -- a generator or a file
  map_parameters TEXT NOT NULL,  -- JSON
  map_hash TEXT NOT NULL,        -- empty for a generator
  seed INTEGER NOT NULL
);
CREATE TABLE lineups (  -- One row for each set of versions that has played.
  id INTEGER PRIMARY KEY,
  identity TEXT NOT NULL UNIQUE,  -- JSON: the agents' fingerprints, and the clocks if there is a program
  agents TEXT NOT NULL            -- JSON: the source and files of each
);
CREATE TABLE trials (  -- One row for each match.
  lineup INTEGER NOT NULL REFERENCES lineups,
  map_seed INTEGER NOT NULL,
  seed INTEGER NOT NULL,
  side INTEGER NOT NULL,     -- the first agent's team
  tuned TEXT NOT NULL,
  points REAL NOT NULL,      -- 1, 0.5 or 0 for the first agent
  crashed INTEGER NOT NULL,  -- 1 if any player did
  faults TEXT NOT NULL,      -- JSON: the worst of each agent; empty if none had any
  PRIMARY KEY (lineup, map_seed, seed, side, tuned)
) WITHOUT ROWID;
)";

/// Searches for other agents or keys get other files, so that they can run side by side.
std::filesystem::path trial_store_path(const Registry& registry, const TournamentRecord& settings,
                                       const StoreSpec& spec) {
  if (!spec.path.empty()) return spec.path;
  std::vector<std::string> parts = spec.question;
  parts.push_back(default_database_name(registry, settings, spec.conditions.rules, spec.seed));
  // Without their folders, which may be moved together with the database.
  for (const Entrant& entrant : spec.entrants) parts.push_back(entrant.spec.name);
  return fmt::format("{}-balance-{}.db", settings.game, hash_text(hash_of(ref_to(parts))).substr(0, 6));
}

/// Whether it has its tables. Throws InputError if it is any other kind of database, or a newer Holmgang's.
bool is_trial_store(const Connection& database) {
  const std::string file = database.path().string();
  if (Statement(database, "PRAGMA application_id").only_integer() != balance_application_id) {
    if (is_blank_database(database)) return false;
    throw InputError(file + ": it holds a tournament's results; give balance another --db");
  }
  if (Statement(database, "PRAGMA user_version").only_integer() > trial_store_version)
    throw InputError(file + ": it was written by a newer Holmgang");
  return true;
}

TournamentRecord stored_settings_of(const Connection& database) {
  Statement row(database,
                "SELECT game, rules_version, rules, map, map_parameters, map_hash, seed FROM settings");
  const bool has_row = row.next();
  return with_place(database.path().string(), [&] {
    if (!has_row) throw InputError("the database is damaged: the table 'settings' is empty");
    return TournamentRecord{.game = row.text(),
                            .rules_version = row.small_integer(),
                            .rules = parse_json(row.text()).object(),
                            .map = row.text(),
                            .map_parameters = parse_json(row.text()).object(),
                            .map_hash = row.text(),
                            .seed = static_cast<Seed>(row.integer()) & max_seed};
  });
}

/// A program that lost turns to its clock plays otherwise under another.
std::string lineup_identity(const StoreSpec& spec) {
  Value::List parts;
  bool has_program = false;
  for (const Entrant& entrant : spec.entrants) {
    parts.emplace_back(entrant.fingerprint.hash);
    for (const AgentSpec& member : members_of(entrant.spec))
      has_program = has_program || !member.program.empty();
  }
  if (has_program) parts.push_back(to_value(ref_to(spec.conditions.hosting.clocks)));
  return to_json(parts);
}

}  // namespace

TrialStore::TrialStore(const Registry& registry, const StoreSpec& spec)
    : settings_(match_settings_of(registry, spec.conditions).record),
      path_(trial_store_path(registry, settings_, spec)),
      lock_(path_, path_.string() + ": it is in use by another run; wait for that, or give another --db") {
  try {
    open(registry, spec);
  } catch (...) {
    close();
    throw;
  }
}

TrialStore::~TrialStore() { close(); }

void TrialStore::close() noexcept {
  find_.reset();
  add_.reset();
  database_.reset();
  std::error_code ignored;
  if (lock_.made_the_file() && safe() == 0) std::filesystem::remove(path_, ignored);
}

void TrialStore::open(const Registry& registry, const StoreSpec& spec) {
  database_ = std::make_unique<Connection>(path_, Connection::Access::write);
  const Connection& database = *database_;
  // A transaction is always open, so that look-ups share one lock.
  database.execute("PRAGMA synchronous = FULL; BEGIN");
  if (is_trial_store(database) &&
      Statement(database, "SELECT EXISTS (SELECT 1 FROM trials)").only_integer() != 0) {
    const TournamentRecord stored = stored_settings_of(database);
    settings_.seed = spec.seed.value_or(stored.seed);
    if (const std::optional<std::string> conflict = find_conflict(registry, stored, settings_, {})) {
      throw InputError(fmt::format("{}: its matches were played {}; give the same settings, or another --db",
                                   path_.string(), *conflict));
    }
  } else {
    settings_.seed = spec.seed.value_or(unguessable_seed());
    start_over();
  }
  enrol(spec);
  commit();
  held_ = Statement(database, "SELECT count(*) FROM trials WHERE lineup = ?").with(lineup_).only_integer();
  find_ = std::make_unique<Statement>(database,
                                      "SELECT points, faults FROM trials WHERE lineup = ? AND map_seed = ? "
                                      "AND seed = ? AND side = ? AND tuned = ?");
  add_ =
      std::make_unique<Statement>(database, "INSERT OR REPLACE INTO trials VALUES (?, ?, ?, ?, ?, ?, ?, ?)");
}

void TrialStore::start_over() {
  database_->execute(fmt::format("{}PRAGMA application_id = {}; PRAGMA user_version = {}", trial_tables,
                                 balance_application_id, trial_store_version));
  Statement(*database_, "INSERT INTO settings VALUES (?, ?, ?, ?, ?, ?, ?)")
      .with(settings_.game, settings_.rules_version, to_json(settings_.rules), settings_.map,
            to_json(settings_.map_parameters), settings_.map_hash, settings_.seed)
      .run();
}

void TrialStore::enrol(const StoreSpec& spec) {
  const std::string identity = lineup_identity(spec);
  lineup_ = Statement(*database_, "SELECT id FROM lineups WHERE identity = ?").with(identity).only_integer();
  if (lineup_ != 0) return;

  std::string latest = "[]";
  for (Statement row(*database_, "SELECT agents FROM lineups ORDER BY id DESC LIMIT 1"); row.next();)
    latest = row.text();
  Value::List agents;
  agents.reserve(spec.entrants.size());
  with_place(path_.string(), [&] {
    const Value::List before = parse_json(latest).list();
    for (const Entrant& entrant : spec.entrants) {
      const Fingerprint& now = entrant.fingerprint;
      const auto old = std::ranges::find(before, entrant.source,
                                         [](const Value& agent) { return agent["source"].text(); });
      if (old != before.end() && (*old)["fingerprint"].text() != now.hash)
        changes_.push_back({entrant.spec.name, differing_files((*old)["files"], now.files)});
      agents.emplace_back(
          Value::Object{{"source", entrant.source}, {"fingerprint", now.hash}, {"files", now.files}});
    }
  });
  lineup_ = Statement(*database_, "INSERT INTO lineups VALUES (NULL, ?, ?) RETURNING id")
                .with(identity, to_json(agents))
                .only_integer();
}

std::optional<TrialResult> TrialStore::find(const TrialKey& key) {
  if (!find_->with(lineup_, key.map_seed, key.seed, key.side, key.tuned).next()) return std::nullopt;
  TrialResult result{find_->real()};
  const std::string faults = find_->text();
  find_->run();
  with_place(path_.string(), [&] {
    if (result.points != 0 && result.points != 0.5 && result.points != 1)
      throw InputError(fmt::format("the database is damaged: a match has the result {}", result.points));
    if (!faults.empty()) from_value(parse_json(faults), ref_to(result.faults), UnknownKeys::skip);
  });
  return result;
}

void TrialStore::add(const TrialKey& key, const TrialResult& result) {
  bool faulty = false, crashed = false;
  for (const std::optional<PlayerResult>& player : result.faults) {
    faulty = faulty || player.has_value();
    crashed = crashed || (player && player->faults.crashed);
  }
  add_->with(lineup_, key.map_seed, key.seed, key.side, key.tuned, result.points, crashed,
             faulty ? to_json(to_value(ref_to(result.faults))) : "")
      .run();
  ++added_;
}

void TrialStore::forget_crashes() {
  Statement(*database_, "DELETE FROM trials WHERE lineup = ? AND crashed").with(lineup_).run();
  commit();
}

void TrialStore::commit() {
  database_->execute("COMMIT; BEGIN");
  committed_ = added_;
  last_commit_ = std::chrono::steady_clock::now();
}

void TrialStore::commit_if_possible() {
  if (database_->attempt("COMMIT; BEGIN")) committed_ = added_;
}

void TrialStore::commit_if_due() {
  if (added_ > committed_ && std::chrono::steady_clock::now() - last_commit_ >= std::chrono::seconds(1))
    commit();
}

}  // namespace holmgang::lab::balancing

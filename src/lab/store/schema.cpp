#include "lab/store/schema.hpp"

#include <fmt/core.h>

#include "holmgang/core/container.hpp"
#include "holmgang/core/error.hpp"
#include "holmgang/core/limits.hpp"

namespace holmgang::lab {
namespace {

constexpr std::int64_t results_application_id = 0x486f6c6d;  // "Holm"
constexpr std::int64_t results_schema_version = 4;
constexpr Format orders_format{"orders", 2, limits::unpacked_bytes};
constexpr Format heat_format{"heat", 1, std::size_t{1} << 22U};

// SQLite keeps these comments, so `.schema` shows them.
constexpr const char* results_tables = R"(
CREATE TABLE tournament (  -- One row.
  game TEXT NOT NULL,
  rules_version INTEGER NOT NULL,
  rules TEXT NOT NULL,           -- JSON
  map TEXT NOT NULL,             -- a generator or a file
  map_parameters TEXT NOT NULL,  -- JSON
  map_hash TEXT NOT NULL,        -- empty for a generator
  seed INTEGER NOT NULL,
  symmetric INTEGER NOT NULL,
  report TEXT NOT NULL,          -- JSON: the game's charts and heat maps
  format TEXT NOT NULL,          -- this and the next three are of the latest run
  matches_per_pair INTEGER NOT NULL,
  rounds INTEGER NOT NULL,
  command TEXT NOT NULL,
  role INTEGER                   -- the team of the agent named earlier; NULL if sides are swapped
);
CREATE TABLE map_file (  -- One row, or none if maps are generated.
  hmap BLOB NOT NULL
);
CREATE TABLE stat_names (
  position INTEGER PRIMARY KEY,
  name TEXT NOT NULL,
  unit TEXT NOT NULL,
  help TEXT NOT NULL
);
CREATE TABLE agents (  -- One row for each version.
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL,
  version INTEGER NOT NULL,
  retired INTEGER NOT NULL,
  fingerprint TEXT NOT NULL,
  source TEXT NOT NULL,
  files TEXT NOT NULL,       -- JSON: the hash of each
  built_in TEXT NOT NULL,    -- empty for a program
  program TEXT NOT NULL,     -- empty for a built-in agent
  parameters TEXT NOT NULL,  -- JSON
  options TEXT NOT NULL,     -- JSON
  UNIQUE (name, version)
);
CREATE TABLE schedule (  -- The matches first_id, first_id + 1, ... are between these agents.
  round INTEGER NOT NULL,
  a INTEGER NOT NULL REFERENCES agents,
  b INTEGER REFERENCES agents,  -- NULL for a bye
  first_id INTEGER NOT NULL,
  earlier INTEGER NOT NULL,     -- how many matches they had in this round before these
  matches INTEGER NOT NULL
);
CREATE TABLE matches (
  id INTEGER PRIMARY KEY,
  pair INTEGER NOT NULL,                 -- the id of the first match of the two
  round INTEGER NOT NULL,                -- 0 unless Swiss
  seed INTEGER NOT NULL,
  map_seed INTEGER NOT NULL,
  a INTEGER NOT NULL REFERENCES agents,  -- team 0
  b INTEGER NOT NULL REFERENCES agents,  -- team 1
  result REAL NOT NULL,                  -- 1, 0.5 or 0 for a
  turns INTEGER NOT NULL,
  game_seconds REAL NOT NULL,
  ending TEXT NOT NULL,
  hash TEXT NOT NULL,
  result_b REAL NOT NULL                 -- 1 - result, or 0 if both forfeited
);
CREATE TABLE teams (  -- Sums over the players.
  match_id INTEGER NOT NULL REFERENCES matches,
  team INTEGER NOT NULL,
  agent INTEGER NOT NULL REFERENCES agents,
  score REAL,
  timeouts INTEGER NOT NULL,
  invalid_actions INTEGER NOT NULL,
  crashed INTEGER NOT NULL,  -- 1 if any player did
  error TEXT NOT NULL,
  timed_turns INTEGER NOT NULL,
  thinking_seconds REAL NOT NULL,
  longest_turn_seconds REAL NOT NULL,
  PRIMARY KEY (match_id, team)
) WITHOUT ROWID;
CREATE TABLE logs (  -- Of faulty programs.
  match_id INTEGER NOT NULL REFERENCES matches,
  team INTEGER NOT NULL,
  log TEXT NOT NULL,
  PRIMARY KEY (match_id, team)
);
CREATE TABLE orders (  -- What programs ordered, drew and printed, for rebuilding replays.
  match_id INTEGER PRIMARY KEY REFERENCES matches,
  packed BLOB NOT NULL
);
CREATE TABLE heat_maps (  -- Sums over all the matches of a version.
  agent INTEGER NOT NULL REFERENCES agents,
  heat_map INTEGER NOT NULL,  -- an index into the report's heat_maps
  counts BLOB NOT NULL,       -- 48 x 48 little-endian 64-bit integers, row by row from z = 0
  PRIMARY KEY (agent, heat_map)
);
)";

constexpr const char* additions_of_version_2 = R"(
CREATE TABLE heat_by_opponent (  -- The parts of heat_maps, for leaving out retired opponents.
  agent INTEGER NOT NULL REFERENCES agents,
  opponent INTEGER NOT NULL REFERENCES agents,
  packed BLOB NOT NULL,
  PRIMARY KEY (agent, opponent)
);
CREATE TABLE unsplit_heat (  -- Who met under version 1, whose matches heat_by_opponent lacks.
  agent INTEGER NOT NULL REFERENCES agents,
  opponent INTEGER NOT NULL REFERENCES agents,
  PRIMARY KEY (agent, opponent)
) WITHOUT ROWID;
CREATE VIEW results AS  -- The matches among current versions.
  SELECT one.name AS a, other.name AS b, m.result, m.id, m.pair, m.round, m.seed, m.map_seed,
         t0.score AS score_a, t1.score AS score_b, m.turns, m.game_seconds, m.ending, m.hash,
         m.result_b
  FROM matches m
  JOIN agents one ON one.id = m.a
  JOIN agents other ON other.id = m.b
  JOIN teams t0 ON t0.match_id = m.id AND t0.team = 0
  JOIN teams t1 ON t1.match_id = m.id AND t1.team = 1
  WHERE NOT one.retired AND NOT other.retired;
)";

constexpr const char* all_who_met =
    "SELECT a AS agent, b AS opponent FROM matches UNION SELECT b, a FROM matches";

struct HeatCounts {
  HeatTotals counts;

  void fields(Fields& f) { f("counts", counts); }
};

std::int64_t application_id_of(const std::filesystem::path& path) {
  constexpr std::size_t application_id_offset = 68;
  std::int64_t application = 0;
  for (const char byte : database_header(path).substr(application_id_offset, 4))
    application = 256 * application + static_cast<unsigned char>(byte);
  return application;
}

}  // namespace

bool is_blank_database(const Connection& connection) {
  const std::string file = connection.path().string();
  const std::int64_t application = Statement(connection, "PRAGMA application_id").only_integer();
  if (application == 0 && Statement(connection, "SELECT count(*) FROM sqlite_master").only_integer() == 0)
    return true;
  if (application == balance_application_id)
    throw InputError(file + ": this is what `balance` keeps in order to resume, not a tournament's results");
  if (application != results_application_id)
    throw InputError(file + ": this is another program's database, not one of Holmgang's results");
  const std::int64_t version = Statement(connection, "PRAGMA user_version").only_integer();
  if (version > results_schema_version) {
    throw InputError(
        fmt::format("{}: it was written by a newer Holmgang, in version {} of the results "
                    "format; this one reads up to version {}",
                    file, version, results_schema_version));
  }
  return false;
}

bool is_version_1(const Connection& connection) {
  return Statement(connection, "PRAGMA user_version").only_integer() < 2;
}

bool is_results_file(const std::filesystem::path& path) {
  return application_id_of(path) == results_application_id;
}

bool is_balance_file(const std::filesystem::path& path) {
  return application_id_of(path) == balance_application_id;
}

void create_tables(const Connection& connection, const std::vector<StatInfo>& stats) {
  std::string columns;
  for (const StatInfo& stat : stats) columns += fmt::format("  {} NUMERIC,\n", sql_identifier(stat.name));
  connection.execute("DROP VIEW IF EXISTS results");
  for (const char* table :
       {"tournament", "map_file", "stat_names", "agents", "schedule", "matches", "teams", "logs", "orders",
        "heat_maps", "heat_by_opponent", "unsplit_heat", "stats", "task", "members", "card_maps"})
    connection.execute(fmt::format("DROP TABLE IF EXISTS {}", table));
  connection.execute(results_tables);
  connection.execute(additions_of_version_2);
  connection.execute(fmt::format(R"(
CREATE TABLE stats (  -- The game's own, summed over a team's players.
  match_id INTEGER NOT NULL REFERENCES matches,
  team INTEGER NOT NULL,
{}  PRIMARY KEY (match_id, team)
) WITHOUT ROWID;
PRAGMA application_id = {};
PRAGMA user_version = 2;)",
                                 columns, results_application_id));
}

void create_task_table(const Connection& connection) {
  connection.execute(R"(
CREATE TABLE task (  -- One row. Matches are played on its test maps.
  name TEXT NOT NULL,
  changes TEXT NOT NULL  -- JSON: how the rules and map parameters differ from the task's
);
PRAGMA user_version = 3;)");
}

void create_members_table(const Connection& connection) {
  connection.execute(R"(
CREATE TABLE IF NOT EXISTS members (  -- Of mixed teams, whose rows in agents have no built_in or program.
  agent INTEGER NOT NULL REFERENCES agents,
  position INTEGER NOT NULL,
  count INTEGER,  -- of its seats; NULL if none was given
  name TEXT NOT NULL,
  built_in TEXT NOT NULL,  -- this and the next three are as in agents
  program TEXT NOT NULL,
  parameters TEXT NOT NULL,
  options TEXT NOT NULL,
  PRIMARY KEY (agent, position)
);
PRAGMA user_version = 4;)");
}

void create_card_table(const Connection& connection) {
  connection.execute(R"(
CREATE TABLE card_maps (  -- Only a report card has this table. A row is an agent on one kind of map.
  agent INTEGER PRIMARY KEY REFERENCES agents,
  parameters TEXT NOT NULL  -- JSON: laid over the tournament's map_parameters
);
PRAGMA user_version = 4;)");
}

bool has_table(const Connection& connection, const std::string& name) {
  return Statement(connection, "SELECT count(*) FROM sqlite_master WHERE type = 'table' AND name = ?")
             .with(name)
             .only_integer() > 0;
}

bool has_task_table(const Connection& connection) {
  // Version 3 means a task, so there the table's absence is damage.
  return Statement(connection, "PRAGMA user_version").only_integer() == 3 || has_table(connection, "task");
}

void migrate(const Connection& connection) {
  if (!is_version_1(connection)) return;
  connection.execute(fmt::format(R"(
DROP VIEW IF EXISTS results;
ALTER TABLE tournament ADD COLUMN role INTEGER;
UPDATE tournament SET role = 0 WHERE NOT symmetric;
ALTER TABLE matches ADD COLUMN result_b REAL NOT NULL DEFAULT 0;
UPDATE matches SET result_b = 1 - result;
{}
INSERT INTO unsplit_heat {};
PRAGMA user_version = 2;)",
                                 additions_of_version_2, all_who_met));
}

std::string unsplit_heat_query(const Connection& connection) {
  return is_version_1(connection) ? all_who_met : "SELECT agent, opponent FROM unsplit_heat";
}

std::string seal_heat(HeatTotals counts) {
  const HeatCounts heat{std::move(counts)};
  return seal(heat_format, ref_to(heat));
}

HeatTotals unseal_heat(std::string_view bytes) {
  HeatCounts heat;
  unseal(heat_format, bytes, ref_to(heat));
  return std::move(heat.counts);
}

std::string seal_orders(const ProgramRecord& programs) { return seal(orders_format, ref_to(programs)); }

ProgramRecord unseal_orders(std::string_view bytes) {
  ProgramRecord programs;
  unseal(orders_format, bytes, ref_to(programs));
  return programs;
}

}  // namespace holmgang::lab

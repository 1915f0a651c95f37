#include "league/store/store.hpp"

#include <fmt/core.h>

namespace holmgang::league {
namespace {

constexpr std::string_view league_mark = "HGlg";
constexpr std::int64_t league_application = 0x48476c67, league_version = 1;
constexpr std::size_t mark_offset = 68;

constexpr const char* league_schema = R"(
CREATE TABLE league (  -- One row. Times are seconds since 1970, and links are hashes.
  game TEXT NOT NULL, seed INTEGER NOT NULL, final_seed INTEGER NOT NULL, final_through INTEGER,
  teacher_link TEXT, revision INTEGER NOT NULL DEFAULT 0);
CREATE TABLE entrants (  -- A team, or one student.
  id INTEGER PRIMARY KEY, team TEXT UNIQUE, student INTEGER UNIQUE, name TEXT NOT NULL, alias TEXT NOT NULL UNIQUE);
CREATE TABLE students (
  id INTEGER PRIMARY KEY, entrant INTEGER NOT NULL, name TEXT NOT NULL, email TEXT NOT NULL, ids TEXT NOT NULL,
  link TEXT UNIQUE, dropped INTEGER NOT NULL DEFAULT 0);
CREATE TABLE submissions (  -- An import has no sender.
  id INTEGER PRIMARY KEY, entrant INTEGER NOT NULL, number INTEGER NOT NULL, time INTEGER NOT NULL,
  sender INTEGER NOT NULL, name TEXT NOT NULL, bytes INTEGER NOT NULL, digest TEXT NOT NULL,
  trial TEXT NOT NULL DEFAULT 'waiting', setup TEXT, trial_match INTEGER, error TEXT, log TEXT,
  UNIQUE (entrant, number));
CREATE TABLE files (
  submission INTEGER NOT NULL, path TEXT NOT NULL, content INTEGER NOT NULL,
  PRIMARY KEY (submission, path)) WITHOUT ROWID;
CREATE TABLE contents (id INTEGER PRIMARY KEY, digest TEXT NOT NULL UNIQUE, bytes BLOB NOT NULL);
CREATE TABLE terms (  -- The rules and the map's parameters are JSON, with every default written out.
  digest TEXT PRIMARY KEY, rules TEXT NOT NULL, map TEXT NOT NULL, map_parameters TEXT NOT NULL, hmap BLOB);
CREATE TABLE staff (digest TEXT PRIMARY KEY, name TEXT NOT NULL);
CREATE TABLE matches (  -- The submission plays the team. It meets a rival submission, or else a staff bot.
  id INTEGER PRIMARY KEY, submission INTEGER NOT NULL, terms TEXT NOT NULL, kind TEXT NOT NULL,
  rival INTEGER NOT NULL, staff TEXT NOT NULL, number INTEGER NOT NULL, team INTEGER NOT NULL,
  points REAL NOT NULL, rival_points REAL NOT NULL, score REAL NOT NULL, rival_score REAL NOT NULL,
  time INTEGER NOT NULL, map_seed INTEGER NOT NULL, game_seconds REAL NOT NULL, ending TEXT NOT NULL,
  hash TEXT NOT NULL);
CREATE UNIQUE INDEX matches_once ON matches (submission, terms, kind, rival, staff, number) WHERE kind <> 'trial';
CREATE INDEX matches_by_submission ON matches (submission);
CREATE INDEX matches_by_rival ON matches (rival);
CREATE TABLE faults (
  match_id INTEGER NOT NULL, team INTEGER NOT NULL, timeouts INTEGER NOT NULL, invalid_actions INTEGER NOT NULL,
  crashed INTEGER NOT NULL, error TEXT NOT NULL, PRIMARY KEY (match_id, team));
CREATE TABLE orders (match_id INTEGER PRIMARY KEY, config BLOB NOT NULL, orders BLOB NOT NULL);
)";

lab::Connection league_connection(const std::filesystem::path& file) {
  if (lab::database_header(file).substr(mark_offset, league_mark.size()) != league_mark)
    throw InputError(file.string() + ": this is not a league's database, or it cannot be read");
  return {file, lab::Connection::Access::write};
}

}  // namespace

Store::Store(lab::Connection connection) : connection_(std::move(connection)) {
  // Without a write-ahead log the file alone is a backup. EXTRA also syncs the journal's removal, which is
  // the commit.
  connection_.execute("PRAGMA synchronous = EXTRA; PRAGMA cache_size = -16384; PRAGMA temp_store = MEMORY");
}

Store::Store(const std::filesystem::path& file) : Store(league_connection(file)) {
  if (Statement(connection_, "PRAGMA user_version").only_integer() > league_version)
    throw InputError(file.string() + ": a newer Holmgang made this league");
}

void Store::create(const std::filesystem::path& file, const std::string& game,
                   const std::function<void(Database)>& fill) {
  Store(lab::Connection(file, lab::Connection::Access::write)).write([&](Database database) {
    database.execute(fmt::format("{}PRAGMA application_id = {}; PRAGMA user_version = {}", league_schema,
                                 league_application, league_version));
    Statement(database, "INSERT INTO league (game, seed, final_seed) VALUES (?, ?, ?)")
        .with(game, unguessable_seed(), unguessable_seed())
        .run();
    fill(database);
  });
}

void Store::transact(const char* begin, const std::function<void(Database)>& work) {
  const std::scoped_lock lock(mutex_);
  connection_.execute(begin);
  try {
    work(connection_);
    connection_.execute("COMMIT");
  } catch (...) {
    connection_.roll_back();
    throw;
  }
}

LeagueRow league_row(Database database) {
  Statement row(database,
                "SELECT game, seed, final_seed, ifnull(final_through, -1), revision, (SELECT max(id) FROM "
                "matches) FROM league");
  if (!row.next()) throw InputError(database.path().string() + ": the database is damaged");
  LeagueRow league{row.text(), static_cast<Seed>(row.integer()), static_cast<Seed>(row.integer())};
  if (const SubmissionId through = row.integer(); through >= 0) league.final_through = through;
  league.revision = row.integer();
  league.last_match = row.integer();
  return league;
}

void note_revision(Database database) { database.execute("UPDATE league SET revision = revision + 1"); }

void call_final(Database database) {
  database.execute("UPDATE league SET final_through = (SELECT ifnull(max(id), 0) FROM submissions)");
  note_revision(database);
}

Time present_time() { return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now()); }

}  // namespace holmgang::league

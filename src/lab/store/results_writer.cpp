#include "lab/store/results_writer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <map>

#include "holmgang/core/archive.hpp"
#include "lab/store/schema.hpp"

namespace holmgang::lab {
namespace {

/// A program that fails in every match would otherwise fill the disk with its logs.
std::string log_to_keep(const std::string& log) {
  constexpr std::size_t kept_at_each_end = 16'384;
  if (log.size() <= 2 * kept_at_each_end) return log;
  return fmt::format("{}\n[the middle of this log is left out]\n{}", log.substr(0, kept_at_each_end),
                     log.substr(log.size() - kept_at_each_end));
}

/// Python's sqlite3 refuses a whole query for one byte that is not UTF-8.
std::string as_valid_utf8(const std::string& text) { return parse_json(to_json(text)).text(); }

std::string stats_insertion(std::size_t stats) {
  std::string sql = "INSERT OR REPLACE INTO stats VALUES (?, ?";
  for (std::size_t i = 0; i < stats; ++i) sql += ", ?";
  return sql + ")";
}

}  // namespace

struct ResultsWriter::Statements {
  Statement add_match, add_team, add_stats, add_log, add_orders, read_heat, write_heat, find_match, sum_up;
};

ResultsWriter::ResultsWriter(const std::filesystem::path& path)
    : lock_(path), connection_(std::make_shared<const Connection>(path, Connection::Access::write)) {
  is_blank_database(*connection_);
}

ResultsWriter::~ResultsWriter() {
  prepared_.reset();
  bool is_useless = lock_.made_the_file();
  try {
    is_useless =
        is_useless &&
        (is_blank() || Statement(*connection_, "SELECT EXISTS (SELECT 1 FROM matches)").only_integer() == 0);
  } catch (const std::exception&) {
    is_useless = false;
  }
  // If a reader or a full disk is in the way of these, the log stays, and the next to open the file uses it.
  connection_->attempt("PRAGMA busy_timeout = 2000; PRAGMA wal_checkpoint(TRUNCATE)");
  connection_->attempt("PRAGMA busy_timeout = 0; PRAGMA journal_mode = DELETE");
  const std::filesystem::path path = connection_->path();
  connection_.reset();
  std::error_code ignored;
  for (const char* ending : {"", "-wal", "-shm"}) {
    if (is_useless) std::filesystem::remove(path.string() + ending, ignored);
  }
}

bool ResultsWriter::is_blank() const { return is_blank_database(*connection_); }

void ResultsWriter::start_over(const TournamentRecord& tournament, const SharedMap& map_file) {
  const Connection& database = *connection_;
  const Transaction transaction(database);
  create_tables(database, tournament.stats);
  Statement(database, "INSERT INTO tournament VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, '', 0, 0, '')")
      .with(tournament.game, tournament.rules_version, to_json(tournament.rules), tournament.map,
            to_json(tournament.map_parameters), tournament.map_hash, tournament.seed, tournament.symmetric,
            to_json(to_value(ref_to(tournament.report))))
      .run();
  if (map_file)
    Statement(database, "INSERT INTO map_file VALUES (?)").with(Blob{encode_map(*map_file)}).run();
  Statement add_stat(database, "INSERT INTO stat_names (name, unit, help) VALUES (?, ?, ?)");
  for (const StatInfo& stat : tournament.stats) add_stat.with(stat.name, stat.unit, stat.help).run();
  transaction.commit();
}

void ResultsWriter::begin_run(const TournamentRecord& tournament) {
  const Connection& database = *connection_;
  // With a write-ahead log, readers and the writer never wait for each other, and a commit need not wait for
  // the disk: a power cut may cost the last matches, which are then played again, but leaves the rest whole.
  database.execute(
      "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA wal_autocheckpoint = 4000");
  // Rows are only ever added near the end, so a small cache does, and memory stays flat.
  database.execute("PRAGMA cache_size = -512");
  Statement(database, "UPDATE tournament SET format = ?, matches_per_pair = ?, rounds = ?, command = ?")
      .with(tournament.format, tournament.matches_per_pair, tournament.rounds, tournament.command)
      .run();
  prepared_ = std::make_unique<Statements>(Statements{
      {database, "INSERT INTO matches VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"},
      {database, "INSERT OR REPLACE INTO teams VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"},
      {database, stats_insertion(tournament.stats.size())},
      {database, "INSERT OR REPLACE INTO logs VALUES (?, ?, ?)"},
      {database, "INSERT OR REPLACE INTO orders VALUES (?, ?)"},
      {database, "SELECT counts FROM heat_maps WHERE agent = ? AND heat_map = ?"},
      {database, "INSERT INTO heat_maps VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET counts = excluded.counts"},
      {database, "SELECT 1 FROM matches WHERE id = ?"},
      {database,
       "SELECT count(*), total(iif(a = ?, result, 1 - result)) FROM matches WHERE id >= ? AND id < ?"}});
}

void ResultsWriter::enrol(std::vector<AgentRecord>& agents) {
  const Connection& database = *connection_;
  const Transaction transaction(database);
  Statement find(database, "SELECT version FROM agents WHERE name = ? AND fingerprint = ?");
  Statement next_version(database, "SELECT count(*) + 1 FROM agents WHERE name = ?");
  Statement retire_others(database, "UPDATE agents SET retired = version != ? WHERE name = ?");
  Statement store(
      database,
      "INSERT INTO agents VALUES (NULL, ?, ?, 0, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (name, version) "
      "DO UPDATE SET source = excluded.source, program = excluded.program RETURNING id");
  for (AgentRecord& agent : agents) {
    agent.version = static_cast<int>(find.with(agent.name, agent.fingerprint).only_integer());
    if (agent.version == 0) agent.version = static_cast<int>(next_version.with(agent.name).only_integer());
    agent.id = store
                   .with(agent.name, agent.version, agent.fingerprint, agent.source, to_json(agent.files),
                         agent.seat.agent, agent.seat.program, to_json(agent.seat.parameters),
                         to_json(agent.seat.options))
                   .only_integer();
    retire_others.with(agent.version, agent.name).run();
  }
  transaction.commit();
}

std::vector<Booking> ResultsWriter::bookings(int round) const {
  std::vector<Booking> found;
  Statement row(*connection_,
                "SELECT a, b, first_id, earlier, matches FROM schedule WHERE round = ? ORDER BY rowid");
  for (row.with(round); row.next();)
    found.push_back({round, row.integer(), row.integer(), row.integer(), row.integer(), row.integer()});
  return found;
}

void ResultsWriter::book(std::vector<Booking>& bookings) {
  const Transaction transaction(*connection_);
  MatchId next_id =
      Statement(*connection_, "SELECT ifnull(max(first_id + matches), 1) FROM schedule").only_integer();
  Statement add_row(*connection_, "INSERT INTO schedule VALUES (?, ?, nullif(?, 0), ?, ?, ?)");
  for (Booking& booking : bookings) {
    booking.first_id = std::exchange(next_id, next_id + booking.matches);
    add_row.with(booking.round, booking.a, booking.b, booking.first_id, booking.earlier, booking.matches)
        .run();
  }
  transaction.commit();
}

PlayedSoFar ResultsWriter::played(const Booking& booking) const {
  Statement& sums = prepared_->sum_up;
  sums.with(booking.a, booking.first_id, booking.first_id + booking.matches).next();
  const PlayedSoFar so_far{sums.integer(), sums.real()};
  sums.run();
  return so_far;
}

bool ResultsWriter::has_match(MatchId id) const { return prepared_->find_match.with(id).only_integer() != 0; }

void ResultsWriter::add(const std::vector<FinishedMatch>& matches) {
  const Transaction transaction(*connection_);
  std::map<std::pair<AgentId, std::size_t>, HeatTotals> heat;
  for (const auto& [record, outcome] : matches) {
    add_rows(record, outcome);
    for (std::size_t side = 0; side < record.teams.size(); ++side) {
      const std::vector<HeatMap>& maps = outcome.teams.at(side).heat_maps;
      for (std::size_t i = 0; i < maps.size(); ++i) {
        HeatTotals& sums = heat[{record.teams.at(side).agent, i}];
        sums.resize(maps[i].counts.size());
        std::ranges::transform(sums, maps[i].counts, sums.begin(), std::plus());
      }
    }
  }
  for (const auto& [key, sums] : heat) add_heat(key.first, key.second, sums);
  transaction.commit();
}

void ResultsWriter::add_rows(const MatchRecord& match, const Outcome& outcome) {
  prepared_->add_match
      .with(match.id, match.pair, match.round, match.seed, match.map_seed, match.teams[0].agent,
            match.teams[1].agent, match.result, match.turns, match.game_seconds, match.end, match.hash)
      .run();
  for (std::size_t side = 0; side < match.teams.size(); ++side) {
    const TeamRecord& team = match.teams.at(side);
    prepared_->add_team
        .with(match.id, side, team.agent, team.score, team.faults.timeouts, team.faults.invalid_actions,
              team.faults.crashed, as_valid_utf8(team.error), team.turn_times.turns,
              team.turn_times.total_seconds, team.turn_times.longest_seconds)
        .run();
    prepared_->add_stats.with(match.id, side);
    for (const double stat : team.stats) prepared_->add_stats.bind(stat);
    prepared_->add_stats.run();

    const TeamDetails& details = outcome.teams.at(side);
    if (!details.log.empty())
      prepared_->add_log.with(match.id, side, as_valid_utf8(log_to_keep(details.log))).run();
  }
  if (!outcome.orders.empty()) prepared_->add_orders.with(match.id, Blob{seal_orders(outcome.orders)}).run();
}

void ResultsWriter::add_heat(AgentId agent, std::size_t index, const HeatTotals& added) {
  if (std::ranges::all_of(added, [](std::int64_t count) { return count == 0; })) return;
  std::string stored;
  for (prepared_->read_heat.with(agent, index); prepared_->read_heat.next();)
    stored = prepared_->read_heat.text();
  HeatTotals totals(added.size());
  stored.resize(totals.size() * sizeof(std::int64_t));
  std::memcpy(totals.data(), stored.data(), stored.size());
  for (std::size_t cell = 0; cell < totals.size(); ++cell) totals[cell] += added[cell];
  std::memcpy(stored.data(), totals.data(), stored.size());
  prepared_->write_heat.with(agent, index, Blob{stored}).run();
}

}  // namespace holmgang::lab

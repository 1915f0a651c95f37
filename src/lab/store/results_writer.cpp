#include "lab/store/results_writer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <span>
#include <thread>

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

void add_counts(HeatTotals& sums, const HeatTotals& added) {
  sums.resize(added.size());
  std::ranges::transform(sums, added, sums.begin(), std::plus());
}

/// Their names and paths are no part of a version, so they may have changed.
void store_members(const Connection& database, const AgentRecord& agent) {
  create_members_table(database);
  Statement store(database,
                  "INSERT INTO members VALUES (?, ?, nullif(?, 0), ?, ?, ?, ?, ?) ON CONFLICT "
                  "DO UPDATE SET name = excluded.name, program = excluded.program");
  for (std::size_t position = 0; position < agent.members.size(); ++position) {
    const auto& [seat, count] = agent.members[position];
    store
        .with(agent.id, position, count, seat.name, seat.agent, seat.program, to_json(seat.parameters),
              to_json(seat.options))
        .run();
  }
}

}  // namespace

struct ResultsWriter::Statements {
  Statement add_match, add_team, add_stats, add_log, add_orders, read_heat, write_heat, read_heat_by_opponent,
      write_heat_by_opponent, find_match, sum_up;
};

ResultsWriter::ResultsWriter(const std::filesystem::path& path, OnWait on_wait)
    : lock_(path, path.string() +
                      ": it is in use by another running tournament; wait for that, or give another --db"),
      connection_(std::make_shared<const Connection>(path, Connection::Access::write)),
      on_wait_(std::move(on_wait)) {
  is_blank_database(*connection_);
  // Rows are only ever added near the end, so a small cache does, and memory stays flat. Without spilling,
  // the file is untouched until a commit writes all its pages at once.
  connection_->execute("PRAGMA cache_size = -512; PRAGMA cache_spill = OFF; PRAGMA synchronous = FULL");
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
  const std::filesystem::path path = connection_->path();
  connection_.reset();
  std::error_code ignored;
  for (const char* ending : {"", "-journal"}) {
    if (is_useless) std::filesystem::remove(path.string() + ending, ignored);
  }
}

bool ResultsWriter::is_blank() const { return is_blank_database(*connection_); }

void ResultsWriter::in_transaction(const std::function<void()>& change) {
  const Connection& database = *connection_;
  database.roll_back();
  const auto began = std::chrono::steady_clock::now();
  // A database may come with a write-ahead log, which the pragma merges into it.
  while (!database.execute_unless_busy("PRAGMA journal_mode = DELETE; BEGIN EXCLUSIVE")) {
    if (on_wait_)
      on_wait_(std::chrono::floor<std::chrono::seconds>(std::chrono::steady_clock::now() - began));
    std::this_thread::sleep_for(std::chrono::milliseconds(250));  // Other readers get their turn.
  }
  try {
    change();
    // Until the next change, look-ups share one lock, since over a network each would cost a round trip.
    database.execute("COMMIT; BEGIN");
  } catch (...) {
    database.roll_back();
    throw;
  }
}

void ResultsWriter::start_over(const TournamentRecord& tournament, const SharedMap& map_file) {
  const Connection& database = *connection_;
  in_transaction([&] {
    create_tables(database, tournament.stats);
    Statement(database,
              "INSERT INTO tournament VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, '', 0, 0, '', nullif(?, -1))")
        .with(tournament.game, tournament.rules_version, to_json(tournament.rules), tournament.map,
              to_json(tournament.map_parameters), tournament.map_hash, tournament.seed, tournament.symmetric,
              to_json(to_value(ref_to(tournament.report))), tournament.role.value_or(-1))
        .run();
    if (!tournament.task.empty()) {
      create_task_table(database);
      Statement(database, "INSERT INTO task VALUES (?, ?)")
          .with(tournament.task, to_json(to_value(ref_to(tournament.task_changes))))
          .run();
    }
    if (tournament.is_card) create_card_table(database);
    if (map_file)
      Statement(database, "INSERT INTO map_file VALUES (?)").with(Blob{encode_map(*map_file)}).run();
    Statement add_stat(database, "INSERT INTO stat_names (name, unit, help) VALUES (?, ?, ?)");
    for (const StatInfo& stat : tournament.stats) add_stat.with(stat.name, stat.unit, stat.help).run();
  });
}

void ResultsWriter::begin_run(const TournamentRecord& tournament) {
  const Connection& database = *connection_;
  in_transaction([&] {
    migrate(database);
    Statement(database, "UPDATE tournament SET format = ?, matches_per_pair = ?, rounds = ?, command = ?")
        .with(tournament.format, tournament.matches_per_pair, tournament.rounds, tournament.command)
        .run();
  });
  prepared_ = std::make_unique<Statements>(Statements{
      {database, "INSERT INTO matches VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"},
      {database, "INSERT OR REPLACE INTO teams VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"},
      {database, stats_insertion(tournament.stats.size())},
      {database, "INSERT OR REPLACE INTO logs VALUES (?, ?, ?)"},
      {database, "INSERT OR REPLACE INTO orders VALUES (?, ?)"},
      {database, "SELECT counts FROM heat_maps WHERE agent = ? AND heat_map = ?"},
      {database, "INSERT INTO heat_maps VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET counts = excluded.counts"},
      {database, "SELECT packed FROM heat_by_opponent WHERE agent = ? AND opponent = ?"},
      {database,
       "INSERT INTO heat_by_opponent VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET packed = excluded.packed"},
      {database, "SELECT 1 FROM matches WHERE id = ?"},
      {database,
       "SELECT count(*), total(iif(a = ?1, result, result_b)), total(iif(a = ?1, result_b, result)) "
       "FROM matches WHERE id >= ?2 AND id < ?3"}});
}

void ResultsWriter::enrol(std::vector<AgentRecord>& agents) {
  const Connection& database = *connection_;
  Statement find(database, "SELECT version FROM agents WHERE name = ? AND fingerprint = ?");
  Statement next_version(database, "SELECT count(*) + 1 FROM agents WHERE name = ?");
  Statement retire_others(database, "UPDATE agents SET retired = version != ? WHERE name = ?");
  Statement store(
      database,
      "INSERT INTO agents VALUES (NULL, ?, ?, 0, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (name, version) "
      "DO UPDATE SET source = excluded.source, program = excluded.program RETURNING id");
  in_transaction([&] {
    for (AgentRecord& agent : agents) {
      agent.version = static_cast<int>(find.with(agent.name, agent.fingerprint).only_integer());
      if (agent.version == 0) agent.version = static_cast<int>(next_version.with(agent.name).only_integer());
      agent.id = store
                     .with(agent.name, agent.version, agent.fingerprint, agent.source, to_json(agent.files),
                           agent.seat.agent, agent.seat.program, to_json(agent.seat.parameters),
                           to_json(agent.seat.options))
                     .only_integer();
      retire_others.with(agent.version, agent.name).run();
      if (!agent.members.empty()) store_members(database, agent);
      if (agent.map_parameters.object().empty()) continue;
      Statement(database, "INSERT OR REPLACE INTO card_maps VALUES (?, ?)")
          .with(agent.id, to_json(agent.map_parameters))
          .run();
    }
  });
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
  in_transaction([&] {
    MatchId next_id =
        Statement(*connection_, "SELECT ifnull(max(first_id + matches), 1) FROM schedule").only_integer();
    Statement add_row(*connection_, "INSERT INTO schedule VALUES (?, ?, nullif(?, 0), ?, ?, ?)");
    for (Booking& booking : bookings) {
      booking.first_id = std::exchange(next_id, next_id + booking.matches);
      add_row.with(booking.round, booking.a, booking.b, booking.first_id, booking.earlier, booking.matches)
          .run();
    }
  });
}

PlayedSoFar ResultsWriter::played(const Booking& booking) const {
  Statement& sums = prepared_->sum_up;
  sums.with(booking.a, booking.first_id, booking.first_id + booking.matches).next();
  const PlayedSoFar so_far{sums.integer(), sums.real(), sums.real()};
  sums.run();
  return so_far;
}

bool ResultsWriter::has_match(MatchId id) const { return prepared_->find_match.with(id).only_integer() != 0; }

void ResultsWriter::add(MatchRecord match, const Outcome& outcome) {
  AddedMatch added{std::move(match)};
  if (!outcome.programs.empty()) added.sealed_orders = seal_orders(outcome.programs);
  const auto& teams = added.record.teams;
  for (std::size_t side = 0; side < teams.size(); ++side) {
    const TeamDetails& details = outcome.teams.at(side);
    if (!details.log.empty()) added.logs.at(side) = as_valid_utf8(log_to_keep(details.log));
    HeatTotals counts;
    for (const HeatMap& map : details.heat_maps)
      counts.insert(counts.end(), map.counts.begin(), map.counts.end());
    if (counts.empty()) continue;
    HeatTotals& sums = uncommitted_.heat[{teams.at(side).agent, teams.at(1 - side).agent}];
    if (sums.empty()) uncommitted_.bytes += counts.size() * sizeof(std::int64_t);
    add_counts(sums, counts);
  }
  uncommitted_.bytes +=
      sizeof added + added.sealed_orders.size() + added.logs[0].size() + added.logs[1].size();
  uncommitted_.matches.push_back(std::move(added));
}

bool ResultsWriter::is_commit_due() const {
  // A commit waits for the disk, and rewrites its agents' heat maps.
  constexpr std::chrono::seconds period{1};
  constexpr std::size_t most_bytes = std::size_t{16} << 20U;
  return uncommitted_.bytes >= most_bytes || std::chrono::steady_clock::now() - last_commit_ >= period;
}

std::size_t ResultsWriter::commit() {
  const Uncommitted due = std::exchange(uncommitted_, {});
  if (due.matches.empty()) return 0;
  in_transaction([&] {
    for (const AddedMatch& match : due.matches) store_rows(match);
    std::map<AgentId, HeatTotals> by_agent;
    for (const auto& [agents, counts] : due.heat) {
      store_heat_by_opponent(agents.first, agents.second, counts);
      add_counts(by_agent[agents.first], counts);
    }
    for (const auto& [agent, counts] : by_agent) store_heat_maps(agent, counts);
  });
  last_commit_ = std::chrono::steady_clock::now();
  return due.matches.size();
}

void ResultsWriter::store_rows(const AddedMatch& added) {
  const MatchRecord& match = added.record;
  prepared_->add_match
      .with(match.id, match.pair, match.round, match.seed, match.map_seed, match.teams[0].agent,
            match.teams[1].agent, match.result, match.turns, match.game_seconds, match.end, match.hash,
            match.result_b)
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
    if (!added.logs.at(side).empty()) prepared_->add_log.with(match.id, side, added.logs.at(side)).run();
  }
  if (!added.sealed_orders.empty()) prepared_->add_orders.with(match.id, Blob{added.sealed_orders}).run();
}

void ResultsWriter::store_heat_by_opponent(AgentId agent, AgentId opponent, const HeatTotals& added) {
  std::string stored;
  Statement& row = prepared_->read_heat_by_opponent;
  for (row.with(agent, opponent); row.next();) stored = row.text();
  HeatTotals totals;
  if (!stored.empty()) totals = with_place(connection_->path().string(), [&] { return unseal_heat(stored); });
  add_counts(totals, added);
  prepared_->write_heat_by_opponent.with(agent, opponent, Blob{seal_heat(std::move(totals))}).run();
}

void ResultsWriter::store_heat_maps(AgentId agent, const HeatTotals& added) {
  for (std::size_t index = 0; index < added.size() / heat_cells; ++index) {
    const std::span counts = std::span(added).subspan(index * heat_cells, heat_cells);
    if (std::ranges::all_of(counts, [](std::int64_t count) { return count == 0; })) continue;
    std::string stored;
    for (prepared_->read_heat.with(agent, index); prepared_->read_heat.next();)
      stored = prepared_->read_heat.text();
    HeatTotals totals(heat_cells);
    stored.resize(counts.size_bytes());
    std::memcpy(totals.data(), stored.data(), stored.size());
    std::ranges::transform(totals, counts, totals.begin(), std::plus());
    std::memcpy(stored.data(), totals.data(), stored.size());
    prepared_->write_heat.with(agent, index, Blob{stored}).run();
  }
}

}  // namespace holmgang::lab

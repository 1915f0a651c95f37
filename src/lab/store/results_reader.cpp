#include "lab/store/results_reader.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "holmgang/core/archive.hpp"
#include "lab/store/schema.hpp"

namespace holmgang::lab {
namespace {

/// In a folder that cannot be written, SQLite reads a database in write-ahead mode only if its log is there.
/// Without a log no run is under way, and the file is whole.
bool is_frozen_database(const std::filesystem::path& path) {
  std::error_code unreadable;
  const std::filesystem::path file = std::filesystem::canonical(path, unreadable);
  constexpr std::size_t mode_offset = 18;
  constexpr char write_ahead_mode = 2;
  return access(file.parent_path().c_str(), W_OK) != 0 &&
         !std::filesystem::exists(file.string() + "-wal", unreadable) &&
         database_header(file)[mode_offset] == write_ahead_mode;
}

std::shared_ptr<const Connection> open_snapshot(const std::filesystem::path& path) {
  std::error_code unreadable;
  if (!std::filesystem::is_regular_file(path, unreadable))
    throw InputError(path.string() + ": there is no such file");
  auto connection = std::make_shared<const Connection>(
      path, is_frozen_database(path) ? Connection::Access::read_unchanging : Connection::Access::read);
  connection->execute("BEGIN");
  if (is_blank_database(*connection)) throw InputError(path.string() + ": it holds no tournament");
  return connection;
}

/// A condition on the table `matches`, called `m`.
std::string among_versions(Versions versions) {
  if (versions == Versions::all) return "1";
  return "m.a NOT IN (SELECT id FROM agents WHERE retired) AND m.b NOT IN (SELECT id FROM agents WHERE "
         "retired)";
}

void read_team_columns(Statement& row, TeamRecord& team) {
  team.score = row.real();
  team.faults = {row.small_integer(), row.small_integer(), row.integer() != 0};
  team.error = row.text();
  team.turn_times = {row.integer(), row.real(), row.real()};
  for (double& stat : team.stats) stat = row.real();
}

}  // namespace

bool is_database_file(const std::filesystem::path& path) {
  constexpr std::string_view magic{"SQLite format 3\0", 16};
  return database_header(path).starts_with(magic);
}

ResultsReader::ResultsReader(const std::filesystem::path& path) : ResultsReader(open_snapshot(path)) {}

ResultsReader::ResultsReader(std::shared_ptr<const Connection> connection)
    : connection_(std::move(connection)), is_version_1_(is_version_1(*connection_)) {
  read_tournament();
  read_agents();
}

const std::filesystem::path& ResultsReader::path() const { return connection_->path(); }

void ResultsReader::refuse_damage(const std::string& cause) const {
  throw InputError(fmt::format("{}: the database is damaged: {}", path().string(), cause));
}

void ResultsReader::read_tournament() {
  Statement row(
      *connection_,
      fmt::format(
          "SELECT game, rules_version, rules, map, map_parameters, map_hash, seed, symmetric, format, "
          "matches_per_pair, rounds, command, report, {} FROM tournament",
          is_version_1_ ? "iif(symmetric, -1, 0)" : "ifnull(role, -1)"));
  if (!row.next()) refuse_damage("the table 'tournament' is empty");
  with_place(path().string(), [&] {
    tournament_ = {.game = row.text(),
                   .rules_version = row.small_integer(),
                   .rules = parse_json(row.text()).object(),
                   .map = row.text(),
                   .map_parameters = parse_json(row.text()).object(),
                   .map_hash = row.text(),
                   .seed = static_cast<Seed>(row.integer()),
                   .symmetric = row.integer() != 0,
                   .format = row.text(),
                   .matches_per_pair = row.integer(),
                   .rounds = row.small_integer(),
                   .command = row.text()};
    from_value(parse_json(row.text()), ref_to(tournament_.report), UnknownKeys::skip);
  });
  if (const int role = row.small_integer(); role >= 0) tournament_.role = role;
  if (tournament_.role > 1) refuse_damage("its role is neither team's");
  Statement stat(*connection_, "SELECT name, unit, help FROM stat_names ORDER BY position");
  while (stat.next()) tournament_.stats.push_back({stat.text(), stat.text(), stat.text()});
  tournament_.is_card = has_table(*connection_, "card_maps");
  if (!has_task_table(*connection_)) return;
  Statement task(*connection_, "SELECT name, changes FROM task");
  if (!task.next()) refuse_damage("the table 'task' is empty");
  tournament_.task = task.text();
  with_place(path().string(), [&] { from_value(parse_json(task.text()), ref_to(tournament_.task_changes)); });
}

void ResultsReader::read_agents() {
  Statement row(
      *connection_,
      "SELECT id, name, version, retired, fingerprint, source, files, built_in, parameters, options, "
      "program FROM agents ORDER BY id");
  const auto object = [&](Statement& from) -> Value {
    return with_place(path().string(), [&] { return parse_json(from.text()).object(); });
  };
  const auto seat = [&](const std::string& name, Statement& from) {
    return SeatConfig{name, from.text(), object(from), object(from), from.text()};
  };
  while (row.next()) {
    agents_.push_back({row.integer(), row.text(), row.small_integer(), row.integer() != 0, row.text(),
                       row.text(), object(row)});
    AgentRecord& added = agents_.back();
    added.seat = seat(added.name, row);
    if (added.id != std::ssize(agents_)) refuse_damage(fmt::format("agent {} is missing", agents_.size()));
  }
  if (tournament_.is_card) {
    Statement kind(*connection_,
                   "SELECT id, parameters FROM (SELECT id FROM agents) JOIN card_maps ON agent = id");
    while (kind.next()) {
      AgentRecord& agent = agents_.at(kind.integer() - 1);
      agent.map_parameters = object(kind);
    }
  }
  if (!has_table(*connection_, "members")) return;
  Statement member(
      *connection_,
      "SELECT agent, ifnull(count, 0), name, built_in, parameters, options, program FROM members "
      "ORDER BY agent, position");
  while (member.next()) {
    const AgentId id = member.integer();
    if (id < 1 || id > std::ssize(agents_)) refuse_damage(fmt::format("agent {} is missing", id));
    const int count = member.small_integer();
    agents_[id - 1].members.push_back({seat(member.text(), member), count});
  }
}

SharedMap ResultsReader::map_file() const {
  if (tournament_.map_hash.empty()) return nullptr;
  Statement row(*connection_, "SELECT hmap FROM map_file");
  if (!row.next()) refuse_damage("the map is missing");
  return with_place(path().string(), [&] { return decode_map(row.text()); });
}

std::int64_t ResultsReader::count_matches(Versions versions) const {
  return Statement(*connection_, "SELECT count(*) FROM matches m WHERE " + among_versions(versions))
      .only_integer();
}

void ResultsReader::check_row(MatchId id, AgentId a, AgentId b, double result, double result_b) const {
  if (a == b || std::min(a, b) < 1 || std::max(a, b) > std::ssize(agents_))
    refuse_damage(fmt::format("match {} is not between two known agents", id));
  if (result != 0 && result != 0.5 && result != 1)
    refuse_damage(fmt::format("match {} has the result {}", id, result));
  if (result_b != 1 - result && (result != 0 || result_b != 0))
    refuse_damage(fmt::format("match {} has the result {}, and the result_b {}", id, result, result_b));
}

void ResultsReader::for_each_result(const std::function<void(const ResultRecord&)>& visit,
                                    Versions versions) const {
  Statement row(*connection_,
                fmt::format("SELECT id, pair, map_seed, a, b, result, {} FROM matches m WHERE {} "
                            "ORDER BY id",
                            result_b_column(), among_versions(versions)));
  while (row.next()) {
    const ResultRecord record{row.integer(), row.integer(), static_cast<Seed>(row.integer()),
                              row.integer(), row.integer(), row.real(),
                              row.real()};
    check_row(record.id, record.a, record.b, record.result, record.result_b);
    visit(record);
  }
}

void ResultsReader::visit_matches(const std::string& condition,
                                  const std::function<void(const MatchRecord&)>& visit) const {
  std::string columns = fmt::format(
      "m.id, m.pair, m.round, m.seed, m.map_seed, m.result, {}, m.turns, m.game_seconds, m.ending, "
      "m.hash, m.a, m.b",
      result_b_column());
  std::string tables = "matches m";
  MatchRecord record;
  for (int team = 0; team < 2; ++team) {
    for (const char* column : {"score", "timeouts", "invalid_actions", "crashed", "error", "timed_turns",
                               "thinking_seconds", "longest_turn_seconds"})
      columns += fmt::format(", t{}.{}", team, column);
    for (const StatInfo& stat : tournament_.stats)
      columns += fmt::format(", s{}.{}", team, sql_identifier(stat.name));
    tables += fmt::format(
        " LEFT JOIN teams t{0} ON t{0}.match_id = m.id AND t{0}.team = {0}"
        " LEFT JOIN stats s{0} ON s{0}.match_id = m.id AND s{0}.team = {0}",
        team);
    record.teams.at(team).stats.resize(tournament_.stats.size());
  }
  Statement row(*connection_,
                fmt::format("SELECT {} FROM {} WHERE {} ORDER BY m.id", columns, tables, condition));
  while (row.next()) {
    record.id = row.integer();
    record.pair = row.integer();
    record.round = row.small_integer();
    record.seed = row.integer();
    record.map_seed = row.integer();
    record.result = row.real();
    record.result_b = row.real();
    record.turns = row.small_integer();
    record.game_seconds = row.real();
    record.end = row.text();
    record.hash = row.text();
    for (TeamRecord& team : record.teams) team.agent = row.integer();
    for (TeamRecord& team : record.teams) read_team_columns(row, team);
    check_row(record.id, record.teams[0].agent, record.teams[1].agent, record.result, record.result_b);
    visit(record);
  }
}

void ResultsReader::for_each_match(const std::function<void(const MatchRecord&)>& visit,
                                   Versions versions) const {
  visit_matches(among_versions(versions), visit);
}

MatchRecord ResultsReader::match(MatchId id) const {
  std::optional<MatchRecord> found;
  visit_matches(fmt::format("m.id = {}", id), [&](const MatchRecord& record) { found = record; });
  if (found) return *found;
  throw InputError(
      fmt::format("{0}: there is no match {1}; `holmgang results {0}` lists them", path().string(), id));
}

std::vector<LogRecord> ResultsReader::logs(MatchId id) const {
  std::vector<LogRecord> kept;
  Statement row(*connection_,
                "SELECT team, log FROM logs WHERE match_id = ? AND team IN (0, 1) ORDER BY team");
  for (row.with(id); row.next();) kept.push_back({id, row.small_integer(), row.text()});
  return kept;
}

ProgramRecord ResultsReader::programs(MatchId id) const {
  Statement row(*connection_, "SELECT packed FROM orders WHERE match_id = ?");
  if (!row.with(id).next()) return {};
  return with_place(path().string(), [&] { return unseal_orders(row.text()); });
}

ResultsReader::UnsplitHeat ResultsReader::unsplit_heat_of(AgentId id) const {
  if (!unsplit_heat_) {
    std::map<AgentId, UnsplitHeat> by_agent;
    Statement row(*connection_, fmt::format("SELECT agent, min(retired), max(retired) FROM ({}) "
                                            "JOIN agents ON id = opponent GROUP BY agent",
                                            unsplit_heat_query(*connection_)));
    while (row.next()) {
      UnsplitHeat& unsplit = by_agent[row.integer()];
      unsplit = {row.integer() == 0, row.integer() != 0};
    }
    unsplit_heat_ = std::move(by_agent);
  }
  return (*unsplit_heat_)[id];
}

void ResultsReader::add_heat_by_opponent(AgentId id, bool retired, int sign,
                                         std::vector<HeatTotals>& maps) const {
  if (is_version_1_) return;
  Statement row(
      *connection_,
      "SELECT packed FROM heat_by_opponent JOIN agents ON id = opponent WHERE agent = ? AND retired = ?");
  for (row.with(id, retired); row.next();) {
    const HeatTotals counts = with_place(path().string(), [&] { return unseal_heat(row.text()); });
    if (counts.size() != maps.size() * heat_cells) refuse_damage("a heat map does not fit");
    for (std::size_t i = 0; i < counts.size(); ++i) {
      std::int64_t& sum = maps[i / heat_cells][i % heat_cells];
      if (counts[i] < 0 || __builtin_add_overflow(sum, sign * counts[i], &sum) || sum < 0)
        refuse_damage("its heat maps do not add up");
    }
  }
}

std::optional<std::vector<HeatTotals>> ResultsReader::heat_maps(AgentId id) const {
  std::vector<HeatTotals> maps(tournament_.report.heat_maps.size(), HeatTotals(heat_cells));
  if (std::ranges::any_of(agents_, &AgentRecord::retired) && unsplit_heat_of(id).has_retired) {
    if (unsplit_heat_of(id).has_current) return std::nullopt;
    add_heat_by_opponent(id, false, 1, maps);
    return maps;
  }
  Statement row(*connection_, "SELECT heat_map, counts FROM heat_maps WHERE agent = ?");
  for (row.with(id); row.next();) {
    const auto index = static_cast<std::size_t>(row.integer());
    const std::string counts = row.text();
    if (index >= maps.size() || counts.size() != maps[index].size() * sizeof(std::int64_t))
      refuse_damage("a heat map does not fit");
    std::memcpy(maps[index].data(), counts.data(), counts.size());
  }
  add_heat_by_opponent(id, true, -1, maps);
  return maps;
}

std::vector<FaultSummary> ResultsReader::faults() const {
  Statement row(*connection_,
                fmt::format("SELECT t.agent, m.id, t.crashed, t.timeouts, t.invalid_actions, t.error "
                            "FROM teams t JOIN matches m ON m.id = t.match_id "
                            "WHERE (t.crashed OR t.timeouts OR t.invalid_actions) AND t.agent IN (m.a, m.b) "
                            "AND t.agent IN (SELECT id FROM agents) AND {} ORDER BY t.match_id",
                            among_versions(Versions::current)));
  std::map<AgentId, FaultSummary> by_agent;
  while (row.next()) {
    const AgentId id = row.integer();
    const MatchId in_match = row.integer();
    const bool crashed = row.integer() != 0;
    FaultSummary& summary = by_agent[id];
    summary.agent = id;
    summary.timeouts += row.integer();
    summary.invalid_actions += row.integer();
    if (summary.faulty_matches++ == 0 || (crashed && summary.crashes == 0)) {
      summary.example = in_match;
      summary.error = row.text();
    }
    summary.crashes += crashed ? 1 : 0;
  }
  std::vector<FaultSummary> summaries;
  summaries.reserve(by_agent.size());
  for (auto& entry : by_agent) summaries.push_back(std::move(entry.second));
  return summaries;
}

}  // namespace holmgang::lab

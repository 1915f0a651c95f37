#include "league/store/matches.hpp"

#include <fmt/core.h>

#include "holmgang/core/container.hpp"
#include "holmgang/core/limits.hpp"
#include "holmgang/engine/match.hpp"
#include "lab/store/schema.hpp"
#include "lab/tournament/rebuilt_replay.hpp"
#include "league/store/students.hpp"

namespace holmgang::league {
namespace {

constexpr Format league_match_format{"league match", 1, limits::unpacked_bytes};

void add_faults(Database database, MatchId id, int team, const TeamResult& result) {
  Faults faults;
  for (const PlayerResult& player : result.players) {
    faults.timeouts += player.faults.timeouts;
    faults.invalid_actions += player.faults.invalid_actions;
    faults.crashed = faults.crashed || player.faults.crashed;
  }
  const PlayerResult* worst = most_faulty(result);
  if (worst == nullptr) return;
  Statement(database, "INSERT INTO faults VALUES (?, ?, ?, ?, ?, ?)")
      .with(id, team, faults.timeouts, faults.invalid_actions, faults.crashed, worst->error)
      .run();
}

void read_side(Database database, MatchId id, int team, bool aliases, Side& side) {
  Statement owner(database, "SELECT entrant, number FROM submissions WHERE id = ?");
  if (owner.with(side.submission).next()) {
    side.entrant = owner.integer();
    side.number = owner.small_integer();
    const auto [name, public_name] = read_names(database, side.entrant, aliases);
    side.name = name;
    side.public_name = public_name;
  }
  Statement faults(
      database,
      "SELECT timeouts, invalid_actions, crashed, error FROM faults WHERE match_id = ? AND team = ?");
  if (!faults.with(id, team).next()) return;
  side.faults = {faults.small_integer(), faults.small_integer(), faults.integer() != 0};
  side.error = faults.text();
}

}  // namespace

const PlayerResult* most_faulty(const TeamResult& team) {
  const PlayerResult* found = nullptr;
  for (const PlayerResult& player : team.players) {
    if (player.faults.crashed) return &player;
    if (found == nullptr && player.faults.timeouts + player.faults.invalid_actions > 0) found = &player;
  }
  return found;
}

Value enrol_terms(Database database, const LeagueSettings& settings) {
  Statement stored(database, "SELECT rules FROM terms WHERE digest = ?");
  if (stored.with(settings.terms).next()) return parse_json(stored.text());
  const lab::TournamentRecord& record = settings.resolved.record;
  const std::string hmap = settings.resolved.map_file ? encode_map(*settings.resolved.map_file) : "";
  Statement(database, "INSERT INTO terms VALUES (?, ?, ?, ?, ?)")
      .with(settings.terms, to_json(record.rules), record.map, to_json(record.map_parameters),
            lab::Blob{hmap})
      .run();
  return record.rules;
}

MatchId add_matches(Database database, const LeagueSettings& settings, const Pairing& pairing,
                    const std::vector<FinishedMatch>& matches) {
  if (const StaffBot* bot = settings.staff_bot(pairing.staff))
    Statement(database, "INSERT OR REPLACE INTO staff VALUES (?, ?)").with(bot->digest, bot->name).run();
  MatchId first = 0;
  int number = 2 * pairing.number;
  for (const auto& [team, config, outcome] : matches) {
    const MatchResult& result = outcome.result;
    const MatchId id =
        Statement(database,
                  "INSERT OR IGNORE INTO matches VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, "
                  "?) RETURNING id")
            .with(pairing.submission, settings.terms, name_of(pairing.kind), pairing.rival, pairing.staff,
                  number++, team, lab::points_in_pair(result, team), lab::points_in_pair(result, 1 - team),
                  result.teams.at(team).score, result.teams.at(1 - team).score, stored_time(present_time()),
                  outcome.map_seed, result.game_seconds, result.end, result.hash)
            .only_integer();
    if (id == 0) continue;
    if (first == 0) first = id;
    for (const int side : {0, 1}) add_faults(database, id, side, result.teams.at(side));
    Statement(database, "INSERT INTO orders VALUES (?, ?, ?)")
        .with(id, lab::Blob{seal(league_match_format, ref_to(config))},
              lab::Blob{lab::seal_orders(outcome.programs)})
        .run();
  }
  return first;
}

std::vector<PairResult> read_pairs(Database database, SubmissionId submission, const std::string& terms) {
  Statement row(database,
                "SELECT kind, rival, staff, number, id, points, rival_points FROM matches WHERE submission = "
                "? AND terms = ? "
                "AND kind <> 'trial' ORDER BY kind, rival, staff, number");
  std::vector<PairResult> pairs;
  for (row.with(submission, terms); row.next();) {
    Pairing pairing{read_name<MatchKind>(row), submission, row.integer(), row.text(), row.small_integer()};
    const std::size_t half = pairing.number % 2 == 0 ? 0 : 1;
    pairing.number /= 2;
    if (pairs.empty() || pairs.back().pairing != pairing) pairs.push_back({pairing});
    pairs.back().matches.at(half) = row.integer();
    pairs.back().points.at(half) = row.real();
    pairs.back().rival_points.at(half) = row.real();
  }
  return pairs;
}

std::optional<MatchSummary> read_match(Database database, MatchId id, bool aliases) {
  Statement row(database,
                "SELECT kind, time, ending, game_seconds, team, submission, points, score, rival, name, "
                "name, rival_points, "
                "rival_score FROM matches LEFT JOIN staff ON digest = matches.staff WHERE id = ?");
  if (!row.with(id).next()) return std::nullopt;
  MatchSummary match{id, read_name<MatchKind>(row), read_time(row), {}, row.text(), row.real()};
  const std::size_t team = row.integer() == 0 ? 0 : 1;
  match.sides.at(team) = {.submission = row.integer(), .points = row.real(), .score = row.real()};
  match.sides.at(1 - team) = {.submission = row.integer(),
                              .name = row.text(),
                              .public_name = row.text(),
                              .points = row.real(),
                              .score = row.real()};
  for (const int side : {0, 1}) read_side(database, id, side, aliases, match.sides.at(side));
  return match;
}

std::vector<MatchId> matches_of(Database database, EntrantId entrant, bool with_final, int most) {
  Statement row(database, R"(
WITH own AS (SELECT id FROM submissions WHERE entrant = ?)
SELECT id FROM matches WHERE (submission IN own OR rival IN own) AND (? OR kind <> 'final') ORDER BY id DESC LIMIT ?)");
  std::vector<MatchId> ids;
  for (row.with(entrant, with_final, most); row.next();) ids.push_back(row.integer());
  return ids;
}

StoredPlay read_play(Database database, MatchId id) {
  Statement row(database,
                "SELECT config, orders.orders, map, map_parameters, hmap, ending, hash, map_seed FROM "
                "matches JOIN orders ON "
                "match_id = id JOIN terms ON digest = matches.terms WHERE id = ?");
  if (!row.with(id).next()) throw InputError(fmt::format("there is no match {}", id));
  return {row.text(), row.text(), row.text(), row.text(),
          row.text(), row.text(), row.text(), static_cast<Seed>(row.integer())};
}

std::string rebuilt_replay(const Registry& registry, const StoredPlay& play, const MatchSummary& summary) {
  MatchConfig config;
  unseal(league_match_format, play.config, ref_to(config));
  config.check();
  lab::check_rules_version(registry.game(config.game), config.rules_version);
  for (Seat seat = 0; seat < config.layout.seats(); ++seat) {
    if (const int team = config.layout.team_of_seat[seat]; team < 2)
      config.seats[seat].name = summary.sides.at(team).public_name;
  }
  const SharedMap map = play.hmap.empty()
                            ? registry.generator(play.map).generate(
                                  settings_of(parse_json(play.map_parameters), ""), play.map_seed)
                            : decode_map(play.hmap);
  return lab::rebuild_replay({registry, std::move(config), map}, lab::unseal_orders(play.orders), play.end,
                             play.hash);
}

}  // namespace holmgang::league

#include "lab/tournament/tournament.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "hosting/programs/command_line.hpp"
#include "lab/tournament/match_settings.hpp"
#include "lab/tournament/swiss.hpp"

namespace holmgang::lab {
namespace {

constexpr std::size_t most_entrants = 2000;

void add_player(TeamRecord& team, const PlayerResult& player, const std::vector<StatInfo>& stats) {
  if (team.error.empty() || (player.faults.crashed && !team.faults.crashed)) team.error = player.error;
  team.faults.timeouts += player.faults.timeouts;
  team.faults.invalid_actions += player.faults.invalid_actions;
  team.faults.crashed = team.faults.crashed || player.faults.crashed;
  for (std::size_t i = 0; i < stats.size(); ++i) {
    const Value* stat = player.stats.find(stats[i].name);
    if (stat != nullptr)
      team.stats[i] += stat->is_number() ? stat->number() : static_cast<double>(*stat == Value(true));
  }
}

MatchRecord with_outcome(MatchRecord match, const Outcome& outcome, const std::vector<StatInfo>& stats) {
  const MatchResult& result = outcome.result;
  match.seed = result.seed;
  match.map_seed = outcome.map_seed;
  match.result = points_in_pair(result, 0);
  match.result_b = points_in_pair(result, 1);
  match.turns = result.turns;
  match.game_seconds = result.game_seconds;
  match.end = result.end;
  match.hash = result.hash;
  for (std::size_t side = 0; side < match.teams.size(); ++side) {
    TeamRecord& team = match.teams.at(side);
    team.score = result.teams.at(side).score;
    team.turn_times = outcome.teams.at(side).turn_times;
    team.stats.resize(stats.size());
    for (const PlayerResult& player : result.teams[side].players) add_player(team, player, stats);
  }
  return match;
}

AgentRecord agent_record_of(const Entrant& entrant, const ResolvedTeam& team) {
  AgentRecord agent{.name = entrant.spec.name,
                    .fingerprint = entrant.fingerprint.hash,
                    .source = entrant.source,
                    .files = entrant.fingerprint.files};
  if (entrant.spec.members.empty()) {
    agent.seat = team.members.front().seat;
  } else {
    agent.members = team.members;
  }
  return agent;
}

/// Hands out a round's unplayed matches map by map.
class MissingMatches {
 public:
  MissingMatches(const ResultsWriter& store, const TournamentRecord& record, std::vector<Booking> bookings,
                 std::map<AgentId, AgentSpec> agents, Settings map_settings)
      : store_(store),
        record_(record),
        bookings_(std::move(bookings)),
        agents_(std::move(agents)),
        map_settings_(std::move(map_settings)) {
    std::erase_if(bookings_,
                  [&](const Booking& booking) { return store.played(booking).matches == booking.matches; });
  }

  std::optional<Batch> next() {
    // Bounds memory in a vast field, where building a map once more is nothing beside its matches.
    constexpr std::size_t most_fixtures = 40'000;
    Batch batch{.map_settings = map_settings_};
    while (batch.fixtures.empty() && !bookings_.empty() && first_index_ < record_.matches_per_pair) {
      while (next_booking_ < bookings_.size() && batch.fixtures.size() < most_fixtures)
        add_pair(bookings_[next_booking_++], batch);
      if (next_booking_ < bookings_.size()) break;
      next_booking_ = 0;
      first_index_ += 2;
    }
    return batch.fixtures.empty() ? std::nullopt : std::optional(std::move(batch));
  }

  MatchRecord match(MatchId id) const {
    return booked_match(record_, *std::prev(std::ranges::upper_bound(bookings_, id, {}, &Booking::first_id)),
                        id);
  }

 private:
  void add_pair(const Booking& booking, Batch& batch) const {
    const std::int64_t offset = first_index_ - booking.earlier;
    if (offset < 0 || offset >= booking.matches) return;
    for (const MatchId id : {booking.first_id + offset, booking.first_id + offset + 1}) {
      if (store_.has_match(id)) continue;
      const MatchRecord wanted = booked_match(record_, booking, id);
      batch.map_seed = wanted.map_seed;
      batch.fixtures.push_back(
          {id, wanted.seed, {agents_.at(wanted.teams[0].agent), agents_.at(wanted.teams[1].agent)}});
    }
  }

  const ResultsWriter& store_;
  const TournamentRecord& record_;
  std::vector<Booking> bookings_;
  std::map<AgentId, AgentSpec> agents_;
  Settings map_settings_;
  std::int64_t first_index_ = 0;  ///< Among a pairing's matches, of the first on the present map.
  std::size_t next_booking_ = 0;
};

}  // namespace

Tournament::Tournament(const Registry& registry, TournamentSpec spec)
    : game_(registry.game(spec.conditions.game)), spec_(std::move(spec)) {
  const std::size_t agents = spec_.entrants.size();
  if (agents < 2 || agents > most_entrants)
    throw InputError(fmt::format("a tournament needs from 2 to {} agents, not {}", most_entrants, agents));
  const MatchSettings settings = match_settings_of(registry, spec_.conditions);
  for (const Entrant& entrant : spec_.entrants) teams_.push_back(resolve_team(game_, entrant.spec));
  record_ = settings.record;
  record_.role = spec_.role;
  if (spec_.database.empty())
    spec_.database = default_database_name(registry, record_, spec_.conditions.rules, spec_.seed);

  store_ = std::make_unique<ResultsWriter>(spec_.database, spec_.on_wait);
  record_.seed = spec_.seed.value_or(unguessable_seed());
  bool starts_over = store_->is_blank();
  if (!starts_over) {
    const ResultsReader stored = store_->reader();
    record_.seed = spec_.seed.value_or(stored.tournament().seed);
    const bool has_matches = stored.count_matches(Versions::all) > 0;
    if (has_matches && !spec_.role) record_.role = stored.tournament().role;
    if (has_matches && record_.task.empty()) keep_rules_of(registry, stored.tournament());
    const std::optional<std::string> conflict =
        find_conflict(registry, stored.tournament(), record_, settings.teams);
    starts_over = conflict.has_value();
    if (conflict && has_matches) {
      throw InputError(fmt::format("{}: its matches were played {}; give the same settings, or another --db",
                                   spec_.database.string(), *conflict));
    }
    if (!conflict) record_ = stored.tournament();
  }
  check_teams_fit(layout_of(registry, spec_.conditions));
  if (starts_over) store_->start_over(record_, settings.map_file);

  record_.format = record_.is_card ? "card" : name_of(spec_.format);
  record_.matches_per_pair = spec_.matches_per_pair;
  record_.rounds = spec_.rounds;
  if (spec_.format == TournamentFormat::swiss && spec_.rounds == 0)
    record_.rounds = default_swiss_rounds(agents);
  const std::string role = record_.role ? " --role " + shell_quoted(settings.teams.at(*record_.role)) : "";
  for (const Setting& rule : kept_rules_)
    spec_.command += fmt::format(" --set {}={}", shell_quoted(rule.key), shell_quoted(rule.value));
  record_.command = fmt::format("{}{} --seed {}", spec_.command, role, record_.seed);
}

void Tournament::check_teams_fit(const Layout& layout) const {
  const int role = record_.role.value_or(0);
  for (std::size_t i = 0; i < teams_.size(); ++i) {
    const bool meets_a_later = spec_.format == TournamentFormat::gauntlet ? i == 0 : i + 1 < teams_.size();
    if (!record_.role || meets_a_later) check_fit(teams_[i], layout, role);
    if (!record_.role || i > 0) check_fit(teams_[i], layout, 1 - role);
  }
}

void Tournament::keep_rules_of(const Registry& registry, const TournamentRecord& stored) {
  Settings& rules = spec_.conditions.rules;
  kept_rules_ = rules_kept_by(stored, registry.game(record_.game), rules);
  rules.insert(rules.end(), kept_rules_.begin(), kept_rules_.end());
  record_.rules = to_value(registry.game(record_.game).rules_with(rules).ref());
}

std::vector<AgentChange> Tournament::enrol() {
  std::map<std::string, AgentRecord> current;
  std::vector<KnownName> known;
  const ResultsReader stored = store_->reader();
  for (const AgentRecord& agent : stored.agents()) {
    if (agent.retired) continue;
    current[agent.name] = agent;
    known.push_back({agent.name, agent.source, agent.fingerprint});
  }
  for (std::size_t i = 0; i < teams_.size(); ++i)
    field_.push_back(agent_record_of(spec_.entrants[i], teams_[i]));
  name_entrants(spec_.entrants, known);
  for (std::size_t i = 0; i < field_.size(); ++i)
    field_[i].name = spec_.entrants[i].playing.name = spec_.entrants[i].spec.name;

  // Ids go by name, so that they do not depend on the order on the command line.
  std::vector<AgentRecord> by_name = field_;
  std::ranges::sort(by_name, {}, &AgentRecord::name);
  store_->begin_run(record_);
  store_->enrol(by_name);

  std::vector<AgentChange> changes;
  for (AgentRecord& agent : field_) {
    agent = *std::ranges::lower_bound(by_name, agent.name, {}, &AgentRecord::name);
    if (const auto old = current.find(agent.name); old != current.end() && old->second.id != agent.id)
      changes.push_back(
          {agent.name, old->second.version, agent.version, differing_files(old->second.files, agent.files)});
  }
  return changes;
}

Schedule::Size Tournament::size() { return Schedule(*store_, record_, spec_.format, field_).size(); }

void Tournament::play(Runner& runner, const OnProgress& on_progress) {
  Schedule schedule(*store_, record_, spec_.format, field_);
  for (const int round : schedule.rounds()) play_round(runner, schedule.book(round), on_progress);
}

AgentId Tournament::enrol_variant(const Variant& variant) {
  std::vector<AgentRecord> one{agent_record_of(variant.entrant, resolve_team(game_, variant.entrant.spec))};
  for (const Setting& setting : variant.map_settings)
    one.front().map_parameters.set(setting.key, setting.value);
  store_->enrol(one);
  variants_.emplace(one.front().id, variant);
  return one.front().id;
}

Schedule Tournament::schedule_of(const Meeting& meeting) const {
  const ResultsReader stored = results();
  return {*store_,
          record_,
          TournamentFormat::round_robin,
          {stored.agent(meeting.first), stored.agent(meeting.second)}};
}

void Tournament::play(Runner& runner, const std::vector<Meeting>& meetings, const OnProgress& on_progress) {
  // Only those on the same kind of map can share maps. The usual kind is under no variant's id.
  std::map<AgentId, std::vector<Booking>> by_kind;
  for (const Meeting& meeting : meetings) {
    const bool has_own_maps =
        variants_.contains(meeting.first) && !variants_.at(meeting.first).map_settings.empty();
    std::ranges::copy(schedule_of(meeting).book(0),
                      std::back_inserter(by_kind[has_own_maps ? meeting.first : 0]));
  }
  for (auto& [variant, bookings] : by_kind) {
    std::ranges::sort(bookings, {}, &Booking::first_id);
    play_round(runner, bookings, on_progress, variant == 0 ? Settings() : variants_.at(variant).map_settings);
  }
}

std::vector<MatchId> Tournament::played_matches(const Meeting& meeting) const {
  std::vector<MatchId> ids;
  for (const Booking& booking : schedule_of(meeting).booked(0)) {
    for (MatchId id = booking.first_id; id < booking.first_id + booking.matches; ++id) {
      if (store_->has_match(id)) ids.push_back(id);
    }
  }
  return ids;
}

void Tournament::play_round(Runner& runner, const std::vector<Booking>& bookings,
                            const OnProgress& on_progress, const Settings& map_settings) {
  std::map<AgentId, AgentSpec> agents;
  for (std::size_t i = 0; i < field_.size(); ++i) agents[field_[i].id] = spec_.entrants[i].playing;
  for (const auto& [id, variant] : variants_) agents[id] = variant.entrant.playing;
  MissingMatches missing(*store_, record_, bookings, std::move(agents), map_settings);

  const auto commit_if_due = [&] { on_progress(store_->is_commit_due() ? store_->commit() : 0); };
  runner.set_heartbeat(commit_if_due);
  try {
    runner.play([&] { return missing.next(); },
                [&](const Outcome& outcome) {
                  store_->add(with_outcome(missing.match(outcome.id), outcome, record_.stats), outcome);
                  commit_if_due();
                  return true;
                });
  } catch (...) {
    on_progress(store_->commit());
    throw;
  }
  on_progress(store_->commit());
}

}  // namespace holmgang::lab

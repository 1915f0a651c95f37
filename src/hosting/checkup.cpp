#include "hosting/checkup.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/seating.hpp"
#include "hosting/programs/command_line.hpp"
#include "hosting/programs/environment.hpp"

namespace holmgang {
namespace {

void note_faults(const PlayerResult& player, Checkup& checkup) {
  checkup.timeouts += player.faults.timeouts;
  checkup.invalid_actions += player.faults.invalid_actions;
  const bool ended_badly = player.faults.invalid_actions == 0 && !player.error.empty();
  if (checkup.crashes == 0 && (player.faults.crashed || (ended_badly && checkup.error.empty()))) {
    checkup.error = player.error;
    checkup.log = player.log;
  }
  checkup.crashes += player.faults.crashed ? 1 : 0;
}

void note_outcome(const MatchResult& result, Checkup& checkup) {
  const TeamResult& own = result.teams.front();
  const bool lost = own.forfeited || result.winner.value_or(0) != 0;
  checkup.outcome = "draw";
  if (lost || result.winner) checkup.outcome = lost ? "loss" : "win";
  checkup.end = result.end;
  checkup.score = own.score;
  const auto best =
      std::ranges::max_element(result.teams.begin() + 1, result.teams.end(), {}, &TeamResult::score);
  if (best != result.teams.end()) checkup.opponent_score = best->score;
}

void note_turns(std::vector<double> seconds, const std::optional<Clocks>& clocks, Checkup& checkup) {
  if (seconds.empty()) return;
  std::ranges::sort(seconds);
  checkup.turns = static_cast<int>(seconds.size());
  checkup.median_turn_seconds = seconds[seconds.size() / 2];
  checkup.slow_turn_seconds = seconds[seconds.size() * 99 / 100];
  checkup.longest_turn_seconds = seconds.back();
  if (clocks) {
    checkup.turns_on_the_bank =
        static_cast<int>(seconds.end() - std::ranges::upper_bound(seconds, clocks->turn_time)) -
        checkup.timeouts;
  }
}

const std::string& checked_name(const AgentSpec& team, const TeamResult& result) {
  return team.members.empty() ? result.players.at(0).agent : team.name;
}

}  // namespace

void Checkup::fields(Fields& f) {
  f("agent", agent);
  f("opponent", opponent);
  f("seed", seed);
  f("passed", passed);
  f("outcome", outcome);
  f("end", end);
  f("score", score);
  f("opponent_score", opponent_score);
  f("seats", seats);
  f("start_seconds", start_seconds);
  f("turns", turns);
  f("median_turn_seconds", median_turn_seconds);
  f("slow_turn_seconds", slow_turn_seconds);
  f("longest_turn_seconds", longest_turn_seconds);
  f("turns_on_the_bank", turns_on_the_bank);
  f("queries", queries);
  f("timeouts", timeouts);
  f("invalid_actions", invalid_actions);
  f("complaints", complaints);
  f("crashes", crashes);
  f("error", error);
  f("log", log);
}

Checkup examine(const Registry& registry, MatchSpec spec, const MatchHooks& hooks) {
  for (AgentSpec& agent : members_of(spec.plan.teams.at(0))) {
    if (!agent.program.empty()) continue;
    agent.name = resolve_seat(registry.game(spec.plan.game), agent).name;
    agent.program = fmt::format("cmd:{} agent {} {}", shell_quoted(own_executable().string()),
                                shell_quoted(spec.plan.game), shell_quoted(std::exchange(agent.agent, "")));
  }
  PlayedMatch played = play_match(registry, spec, hooks);
  const std::vector<PlayerResult>& players = played.result.teams.front().players;
  Checkup checkup{.agent = checked_name(spec.plan.teams.front(), played.result.teams.front()),
                  .opponent = checked_name(spec.plan.teams.back(), played.result.teams.back()),
                  .seed = spec.plan.seed,
                  .seats = static_cast<int>(players.size())};
  note_outcome(played.result, checkup);
  AgentStats all;
  for (const PlayerResult& player : players) {
    const AgentStats& stats = played.stats[player.seat];
    note_faults(player, checkup);
    checkup.start_seconds = std::max(checkup.start_seconds, stats.start_seconds);
    checkup.queries += stats.queries;
    all.turn_seconds.insert(all.turn_seconds.end(), stats.turn_seconds.begin(), stats.turn_seconds.end());
    for (const Complaint& complaint : stats.complaints) all.complain(complaint);
  }
  note_turns(std::move(all.turn_seconds), spec.hosting.clocks, checkup);
  checkup.complaints = std::move(all.complaints);
  std::ranges::sort(checkup.complaints, {},
                    [](const Complaint& one) { return std::pair(-one.count, one.reason); });
  checkup.passed = checkup.timeouts == 0 && checkup.invalid_actions == 0 && checkup.error.empty();
  return checkup;
}

}  // namespace holmgang

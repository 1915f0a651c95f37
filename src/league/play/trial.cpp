#include "league/play/trial.hpp"

#include <fmt/core.h>

#include <boost/algorithm/string/erase.hpp>

#include "holmgang/core/text.hpp"
#include "league/kits/kit.hpp"

namespace holmgang::league {
namespace {

Verdict verdict_for_student(const League& league, Trial trial, std::string_view error, std::string_view log) {
  constexpr std::size_t longest_error = 2000;
  Verdict verdict{trial, without_server_paths(error.substr(0, longest_error), agent_folder),
                  without_server_paths(log, agent_folder)};
  boost::algorithm::erase_all(verdict.error, " (--turn-time, --time-bank)");  // A student has no such flags.
  // How a process ended says less than what it wrote last.
  if (const std::string_view cause = cause_in(verdict.log);
      !cause.empty() && trial == Trial::broken &&
      (error.find("exited with status") != std::string::npos || error.find("SIGABRT") != std::string::npos))
    verdict.error = printable(cause.substr(0, longest_error));
  if (const std::string advice = advice_on_imports(verdict.log, league.folder()); !advice.empty())
    verdict.log += (verdict.log.ends_with('\n') ? "" : "\n") + advice;
  return verdict;
}

std::string faults_in_words(const PlayerResult& player) {
  std::string words;
  if (player.faults.timeouts > 0)
    words = fmt::format("turns that ran out of time: {}", player.faults.timeouts);
  if (player.faults.invalid_actions > 0)
    words += fmt::format("{}orders that were refused: {}, of which the first was {}",
                         words.empty() ? "" : "; ", player.faults.invalid_actions, player.error);
  return words;
}

}  // namespace

TrialResult play_trial(League& league, Arena& arena, const LeagueSettings& settings, SubmissionId submission,
                       const Heartbeat& heartbeat) {
  TrialResult trial{{MatchKind::trial, submission, 0, settings.staff.front().digest}};
  try {
    trial.matches = arena.play(trial.pairing, settings, heartbeat);
  } catch (const Unplayable& error) {
    if (!error.is_own_fault()) throw;
    trial.verdict = verdict_for_student(league, Trial::broken, error.what(), error.details());
    return trial;
  }
  const FinishedMatch& match = trial.matches.front();
  if (const PlayerResult* player = most_faulty(match.outcome.result.teams.at(match.team))) {
    trial.verdict = player->faults.crashed
                        ? verdict_for_student(league, Trial::broken, player->error, player->log)
                        : verdict_for_student(league, Trial::works, faults_in_words(*player), player->log);
  }
  return trial;
}

}  // namespace holmgang::league

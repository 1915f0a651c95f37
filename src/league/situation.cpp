#include "league/situation.hpp"

#include <algorithm>
#include <set>

#include "league/marks/history.hpp"
#include "league/marks/marks.hpp"
#include "league/marks/standings.hpp"
#include "league/play/pairings.hpp"
#include "league/store/students.hpp"

namespace holmgang::league {
namespace {

/// Adds its next trial and its deadline to the situation.
Contender read_contender(Database database, Entry entry, Situation& situation) {
  const LeagueSettings& settings = *situation.settings;
  entry.deadline = settings.deadline_of(entry.members);
  const History history =
      history_of(read_submissions(database, entry.id, Logs::without), entry.deadline, settings.setup);
  entry.status = history.status;
  entry.submissions = static_cast<int>(history.submissions.size());
  entry.playing = history.playing;
  if (!history.submissions.empty()) entry.latest = history.submissions.front();
  if (history.next_trial) situation.overview.queue.push_back(*history.next_trial);
  entry.is_waiting = history.next_trial && !history.next_trial->is_late;

  const bool has_passed = entry.deadline && situation.time > *entry.deadline;
  if (entry.deadline && !has_passed)
    situation.next_deadline = std::min(situation.next_deadline.value_or(Time::max()), *entry.deadline);
  const bool is_called =
      (entry.playing ? entry.playing->id : 0) <= situation.league.final_through.value_or(-1);
  const bool final_is_due = (has_passed || is_called) && !entry.is_waiting;
  return {std::move(entry), final_is_due};
}

std::vector<Contender> read_contenders(Database database, Situation& situation) {
  const LeagueSettings& settings = *situation.settings;
  std::vector<Contender> contenders;
  std::set<SubmissionId> playing;
  for (Entry& entry : read_entrants(database, settings.aliases)) {
    const Contender& contender =
        contenders.emplace_back(read_contender(database, std::move(entry), situation));
    if (contender.entry.playing) playing.insert(contender.entry.playing->id);
  }
  for (Contender& contender : contenders) {
    if (!contender.entry.playing) continue;
    for (PairResult& pair : read_pairs(database, contender.entry.playing->id, settings.terms)) {
      if (playing.contains(pair.pairing.rival)) {
        contender.against_peers.push_back(std::move(pair));
      } else if (settings.staff_bot(pair.pairing.staff) != nullptr) {
        contender.against_staff.push_back(std::move(pair));
      }
    }
  }
  return contenders;
}

}  // namespace

Situation read_situation(Store& store, std::shared_ptr<const LeagueSettings> settings) {
  Situation situation{std::move(settings)};
  std::vector<Contender> contenders = store.read([&](Database database) {
    situation.league = league_row(database);
    situation.time = present_time();
    return read_contenders(database, situation);
  });
  Overview& overview = situation.overview;
  std::ranges::sort(overview.queue, {}, &Submission::id);
  overview.standings = rate_contenders(contenders, *situation.settings);
  MissingPlay missing = missing_play(contenders, *situation.settings);
  give_marks(contenders, *situation.settings,
             missing.pairs.empty() && std::ranges::all_of(contenders, &Contender::final_is_due));
  situation.missing = std::move(missing.pairs);
  overview.matches_missing = missing.matches;
  overview.roll.reserve(contenders.size());
  for (Contender& contender : contenders) {
    overview.matches_played +=
        2 * (std::ssize(contender.against_staff) + std::ssize(contender.against_peers));
    overview.roll.push_back(std::move(contender.entry));
  }
  return situation;
}

}  // namespace holmgang::league

#include "league/marks/appeal.hpp"

#include "hosting/workers.hpp"
#include "league/play/arena.hpp"

namespace holmgang::league {

std::vector<RepeatedMatch> repeat_final(League& league, EntrantId entrant, int jobs,
                                        const std::function<void()>& heartbeat) {
  const std::shared_ptr<const Situation> situation = league.situation();
  const LeagueSettings& settings = *situation->settings;
  const Entry* entry = situation->overview.entry(entrant);
  if (entry == nullptr || !entry->playing)
    throw InputError("no upload of theirs both counts and works, so they have no final");
  const SubmissionId submission = entry->playing->id;
  std::vector<PairResult> pairs = league.store().read(
      [&](Database database) { return read_pairs(database, submission, settings.terms); });
  std::erase_if(pairs, [&](const PairResult& pair) {
    return pair.pairing.kind != MatchKind::final || pair.pairing.number >= settings.final_pairs ||
           settings.staff_bot(pair.pairing.staff) == nullptr;
  });
  if (pairs.empty()) throw InputError("their final has not been played under the present settings");
  std::ranges::sort(pairs, {}, [&](const PairResult& pair) {
    return std::pair(settings.staff_bot(pair.pairing.staff), pair.pairing.number);
  });

  Arena arena(league, *situation, heartbeat);
  std::vector<RepeatedMatch> repeated(2 * pairs.size());
  Workers workers(jobs);
  const auto repeat = [&](int i) {
    const PairResult& pair = pairs[i];
    const std::vector<FinishedMatch> matches = arena.play(pair.pairing, settings, [&] {
      heartbeat();
      workers.check_in();
    });
    for (const int half : {0, 1}) {
      const MatchId id = pair.matches.at(half);
      const MatchResult& result = matches.at(half).outcome.result;
      const double points = lab::points_in_pair(result, matches[half].team);
      const std::string hash =
          league.store().read([&](Database database) { return read_play(database, id).hash; });
      repeated[2 * i + half] = {id,          settings.staff_bot(pair.pairing.staff)->name,
                                result.seed, pair.points.at(half),
                                points,      hash == result.hash && points == pair.points.at(half)};
    }
  };
  workers.run(static_cast<int>(pairs.size()), repeat);
  return repeated;
}

}  // namespace holmgang::league

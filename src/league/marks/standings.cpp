#include "league/marks/standings.hpp"

#include <algorithm>

#include "lab/stats/ratings.hpp"

namespace holmgang::league {
namespace {

// In the tally an upload goes by this name and a staff bot by its digest, so no student can pose as another.
std::string upload_key(SubmissionId id) { return "upload " + std::to_string(id); }

void tally_pair(lab::ResultTally& tally, const PairResult& pair) {
  const std::string own = upload_key(pair.pairing.submission);
  const std::string other = pair.pairing.rival == 0 ? pair.pairing.staff : upload_key(pair.pairing.rival);
  const auto both_forfeit = [&](std::size_t i) { return pair.points.at(i) + pair.rival_points.at(i) == 0; };
  if (!both_forfeit(0) && !both_forfeit(1)) return tally.add_pair(own, other, pair.points[0], pair.points[1]);
  for (const std::size_t i : {0, 1})
    both_forfeit(i) ? tally.add_double_forfeit(own, other) : tally.add(own, other, pair.points.at(i));
}

}  // namespace

std::vector<Standing> rate_contenders(std::vector<Contender>& contenders, const LeagueSettings& settings) {
  lab::ResultTally tally;
  std::map<std::string, Entry*> entries;
  for (Contender& contender : contenders) {
    if (contender.entry.playing) entries[upload_key(contender.entry.playing->id)] = &contender.entry;
    for (const PairResult& pair : contender.against_staff) tally_pair(tally, pair);
    for (const PairResult& pair : contender.against_peers) tally_pair(tally, pair);
  }
  const std::string& anchor = settings.staff.at(settings.anchor()).digest;
  if (!std::ranges::binary_search(tally.names(), anchor)) return {};
  const std::vector<lab::Rating> ratings = lab::rate(tally, anchor).agents;
  const int anchors_group = std::ranges::find(ratings, anchor, &lab::Rating::name)->group;

  std::vector<Standing> standings;
  int entrants = 0, rank = 0, rank_with_staff = 0;
  for (const lab::Rating& rating : ratings) {
    if (rating.group != anchors_group) continue;
    Standing& row = standings.emplace_back(
        Standing{.elo = {anchor_elo + rating.elo, anchor_elo + rating.low, anchor_elo + rating.high},
                 .matches = rating.matches,
                 .points = rating.points});
    if (const StaffBot* bot = settings.staff_bot(rating.name)) {
      row.name = row.public_name = bot->name;
      continue;
    }
    ++entrants;
    if (std::exchange(rank_with_staff, rating.rank) != rating.rank) rank = entrants;
    Entry& entry = *entries.at(rating.name);
    entry.elo = row.elo;
    entry.rank = row.rank = rank;
    row.entrant = entry.id;
    row.name = entry.name;
    row.public_name = entry.public_name;
  }
  return standings;
}

}  // namespace holmgang::league

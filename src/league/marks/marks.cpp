#include "league/marks/marks.hpp"

#include <algorithm>
#include <cmath>

namespace holmgang::league {
namespace {

double to_hundredths(double marks) { return std::round(marks * 100) / 100; }

std::vector<StaffResult> staff_results(const Contender& contender, MatchKind kind,
                                       const LeagueSettings& settings) {
  std::vector<StaffResult> results;
  results.reserve(settings.staff.size());
  for (const StaffBot& bot : settings.staff) {
    StaffResult result{
        .bot = bot.name, .wanted = 2 * settings.pairs_with_staff(kind), .most_marks = bot.marks};
    for (const PairResult& pair : counted_pairs(contender, bot, kind, settings)) {
      result.matches += 2;
      result.played.insert(result.played.end(), pair.matches.begin(), pair.matches.end());
      result.points += pair.points[0] + pair.points[1];
    }
    if (result.matches > 0)
      result.marks =
          to_hundredths(bot.marks * std::min(1.0, result.points / result.matches / settings.full_marks_at));
    results.push_back(std::move(result));
  }
  return results;
}

bool has_met_all(const std::vector<StaffResult>& results) {
  return std::ranges::all_of(results, [](const StaffResult& result) { return result.matches > 0; });
}

void give_mark(Contender& contender, const LeagueSettings& settings) {
  Entry& entry = contender.entry;
  entry.is_final = contender.final_is_due;
  if (!entry.playing) {
    if (!entry.is_waiting) entry.mark = 0;
    return;
  }
  entry.staff = staff_results(contender, deciding_kind(contender), settings);
  entry.is_final = entry.is_final && std::ranges::all_of(entry.staff, [](const StaffResult& result) {
                     return result.matches == result.wanted;
                   });
  if (std::vector<StaffResult> ranked = staff_results(contender, MatchKind::ranked, settings);
      !entry.is_final && has_met_all(ranked))
    entry.staff = std::move(ranked);
  if (!has_met_all(entry.staff)) return;
  double sum = entry.bonus;
  for (const StaffResult& result : entry.staff) sum += result.marks;
  entry.mark = to_hundredths(sum);
}

}  // namespace

std::vector<PairResult> counted_pairs(const Contender& contender, const StaffBot& bot, MatchKind kind,
                                      const LeagueSettings& settings) {
  std::vector<PairResult> pairs;
  std::ranges::copy_if(contender.against_staff, std::back_inserter(pairs), [&](const PairResult& pair) {
    return pair.pairing.kind == kind && pair.pairing.number < settings.pairs_with_staff(kind) &&
           pair.pairing.staff == bot.digest;
  });
  return pairs;
}

void give_marks(std::vector<Contender>& contenders, const LeagueSettings& settings, bool has_ended) {
  const auto rated = static_cast<double>(
      std::ranges::count_if(contenders, [](const Contender& one) { return one.entry.rank > 0; }));
  for (Contender& contender : contenders) {
    Entry& entry = contender.entry;
    if (entry.rank > 0)
      entry.bonus = to_hundredths(settings.rank_bonus * (1 - (entry.rank - 1) / std::max(1.0, rated - 1)));
    give_mark(contender, settings);
    if (entry.playing && settings.rank_bonus > 0 && !has_ended) entry.is_final = false;
  }
}

}  // namespace holmgang::league

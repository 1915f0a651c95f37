#include "lab/stats/result_files.hpp"

#include <algorithm>
#include <tuple>

#include "holmgang/core/error.hpp"
#include "holmgang/core/files.hpp"
#include "holmgang/core/limits.hpp"
#include "holmgang/core/text.hpp"
#include "holmgang/core/unicode.hpp"

namespace holmgang::lab {

ResultTally tally_database(const ResultsReader& results, Versions versions,
                           const std::function<bool(AgentId)>& is_wanted) {
  ResultTally tally;
  const auto label = [&](AgentId id) { return results.agent(id).label(); };
  std::map<std::tuple<MatchId, AgentId, AgentId>, ResultRecord> waiting;
  results.for_each_result(
      [&](const ResultRecord& match) {
        if (is_wanted && !(is_wanted(match.a) && is_wanted(match.b))) return;
        if (match.is_double_forfeit()) return tally.add_double_forfeit(label(match.a), label(match.b));
        const auto [entry, is_first] =
            waiting.try_emplace({match.pair, std::min(match.a, match.b), std::max(match.a, match.b)}, match);
        if (is_first) return;
        const ResultRecord& first = entry->second;
        tally.add_pair(label(first.a), label(first.b), first.result,
                       match.a == first.a ? match.result : match.result_b);
        waiting.erase(entry);
      },
      versions);
  for (const auto& [pair, match] : waiting) tally.add(label(match.a), label(match.b), match.result);
  return tally;
}

FileResults tally_file(const std::filesystem::path& path, const std::vector<NamedColumn>& columns) {
  std::string bytes = read_file(path, limits::csv_bytes);
  if (lower_case(path.extension().string()) == ".pgn" || starts_as_pgn(bytes)) {
    if (!columns.empty()) throw InputError("--columns: " + path.string() + " is PGN, which has no columns");
    bytes = with_place(path.string(), [&] { return decode_text(bytes); });
    return tally_pgn(bytes, path.string());
  }
  CsvReader reader(bytes, path.string());
  std::string().swap(bytes);
  return tally_csv(std::move(reader), columns);
}

}  // namespace holmgang::lab

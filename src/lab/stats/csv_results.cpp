#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <tuple>
#include <utility>

#include "holmgang/core/error.hpp"
#include "holmgang/core/text.hpp"
#include "lab/stats/agent_numbers.hpp"
#include "lab/stats/result_files.hpp"
#include "lab/stats/result_rows.hpp"

namespace holmgang::lab {
namespace {

class CsvTally {
 public:
  CsvTally(CsvReader& reader, const std::vector<NamedColumn>& columns) : rows_(reader, columns) {
    results_.columns = rows_.columns();
  }

  void add(const CsvRow& row) {
    const std::optional<RowMatch> match = rows_.read(row);
    if (!match) return;
    const auto& [a, b, outcome, pair, status] = *match;
    if (!is_played(outcome)) {
      constexpr std::size_t most_statuses = 10;
      ++results_.unplayed;
      auto& statuses = results_.statuses;
      if (!status.empty() && (statuses.size() < most_statuses || statuses.contains(status)))
        ++statuses[status];
    } else if (a == b) {
      ++results_.self_matches;
    } else if (outcome == MatchOutcome::double_forfeit) {
      results_.tally.add_double_forfeit(a, b);
    } else if (pair.empty()) {
      results_.tally.add(a, b, points_for(outcome));
    } else {
      constexpr std::uint32_t agent_bits = 0x7fff;
      halves_.push_back({std::hash<std::string_view>()(pair), row.line,
                         agents_.number_of(std::min(a, b)) & agent_bits,
                         agents_.number_of(std::max(a, b)) & agent_bits,
                         static_cast<std::uint32_t>(a < b ? outcome : for_other_side(outcome)) & 3U});
    }
  }

  /// `reader` is only for naming the line of a fault.
  FileResults finish(CsvReader& reader) {
    std::ranges::sort(halves_, {}, [](const Half& half) { return std::pair(half.pair(), half.line); });
    for (auto first = halves_.begin(); first != halves_.end();) {
      const auto end =
          std::find_if(first, halves_.end(), [&](const Half& half) { return half.pair() != first->pair(); });
      const std::string &a = agents_.name_of(first->a), &b = agents_.name_of(first->b);
      if (end - first > 2) refuse_third_match(reader, first[2]);
      end - first == 1 ? results_.tally.add(a, b, first->points())
                       : results_.tally.add_pair(a, b, first->points(), first[1].points());
      first = end;
    }
    return std::move(results_);
  }

 private:
  /// A row with a pair's label. There may be twenty million.
  struct Half {
    std::uint64_t label_hash;
    int line;
    std::uint32_t a : 15, b : 15, half_points : 2;

    std::tuple<std::uint64_t, std::uint32_t, std::uint32_t> pair() const { return {label_hash, a, b}; }
    double points() const { return half_points / 2.0; }
  };

  [[noreturn]] void refuse_third_match(CsvReader& reader, const Half& third) const {
    reader.rewind();
    std::string label;
    while (const std::optional<CsvRow> row = reader.next()) {
      if (row->line == third.line) label = rows_.read(*row).value_or(RowMatch()).pair;
    }
    throw InputError(fmt::format("{}: {} and {} meet a third time in the pair {}; a pair is two matches",
                                 reader.place(third.line), in_quotes(agents_.name_of(third.a)),
                                 in_quotes(agents_.name_of(third.b)), in_quotes(label)));
  }

  ResultRows rows_;
  FileResults results_;
  AgentNumbers agents_;
  std::deque<Half> halves_;
};

}  // namespace

FileResults tally_csv(CsvReader reader, const std::vector<NamedColumn>& columns) {
  CsvTally tally(reader, columns);
  while (const std::optional<CsvRow> row = reader.next()) {
    try {
      tally.add(*row);
    } catch (const InputError& error) {
      throw InputError(reader.place(row->line) + ": " + error.what());
    }
  }
  return tally.finish(reader);
}

}  // namespace holmgang::lab

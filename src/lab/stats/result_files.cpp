#include "lab/stats/result_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "core/cell_number.hpp"
#include "core/text.hpp"
#include "holmgang/core/error.hpp"

namespace holmgang::lab {
namespace {

struct ResultColumns {
  std::size_t a = 0, b = 0, result = 0;
  std::optional<std::size_t> result_b, pair;
  std::size_t count = 0;
};

std::optional<std::size_t> column_headed(const CsvRow& row, std::string_view heading) {
  const auto has_heading = [&](const std::string& cell) { return lower_case(trimmed(cell)) == heading; };
  const auto found = std::ranges::find_if(row.cells, has_heading);
  if (found == row.cells.end()) return std::nullopt;
  return found - row.cells.begin();
}

/// Titles may stand above the header.
ResultColumns find_result_columns(CsvReader& reader) {
  constexpr int most_title_rows = 50;
  std::string nearest_miss = reader.source() + ": there is no header";
  for (int titles = 0; titles <= most_title_rows; ++titles) {
    const std::optional<CsvRow> row = reader.next();
    if (!row) break;
    const auto a = column_headed(*row, "a"), b = column_headed(*row, "b");
    const auto result = column_headed(*row, "result"), pair = column_headed(*row, "pair");
    const auto result_b = column_headed(*row, "result_b");
    if (!a || !b || !result) {
      // Agents may well be called a and b, so only the top rows are taken for a faulty header.
      if ((result || (a && b && titles == 0)) && row->cells.size() > 1) {
        const char* missing = !a ? "a" : (!b ? "b" : "result");
        nearest_miss = fmt::format("{}: the column '{}' is missing", reader.place(row->line), missing);
      }
      continue;
    }
    for (std::size_t i = 0; i < row->cells.size(); ++i) {
      const auto first = column_headed(*row, lower_case(trimmed(row->cells[i])));
      if (first != i && (first == a || first == b || first == result || first == result_b || first == pair)) {
        throw InputError(
            fmt::format("{}: two columns are headed {}", reader.place(row->line), in_quotes(row->cells[i])));
      }
    }
    return {*a, *b, *result, result_b, pair, row->cells.size()};
  }
  throw InputError(nearest_miss + "; results need the columns a, b and result");
}

double points_in_cell(std::string_view cell) {
  const std::optional<CellNumber> number = cell_number(cell);
  if (number && (number->value == 0 || number->value == 0.5 || number->value == 1)) return number->value;
  const std::string word = lower_case(trimmed(cell));
  if (word == "win" || word == "1-0") return 1;
  if (word == "draw" || word == "1/2-1/2" || word == "½") return 0.5;
  if (word == "loss" || word == "0-1") return 0;
  throw InputError("the result must be 1, 0.5 or 0, not " + in_quotes(cell));
}

class CsvTally {
 public:
  explicit CsvTally(const ResultColumns& columns) : columns_(columns) {}

  void add(const CsvRow& row) {
    const auto cell = [&](std::size_t column) {
      return column < row.cells.size() ? trimmed(row.cells[column]) : std::string_view();
    };
    // An unquoted 0,5 would otherwise be read as a loss.
    for (std::size_t column = columns_.count; column < row.cells.size(); ++column) {
      if (!cell(column).empty())
        throw InputError("there are more cells than the header has; quote any that holds a comma");
    }
    const std::string_view a = cell(columns_.a), b = cell(columns_.b), result = cell(columns_.result);
    const bool repeats_header = lower_case(result) == "result" && lower_case(a) == "a";
    if (repeats_header) return;
    if (a.empty() || b.empty())
      throw InputError(fmt::format("the name under '{}' is missing", a.empty() ? "a" : "b"));
    if (result.empty()) throw InputError("the result is missing");
    const double points = points_in_cell(result);
    const std::string_view result_b = columns_.result_b ? cell(*columns_.result_b) : "";
    const double both = result_b.empty() ? 1 : points + points_in_cell(result_b);
    if (both != 1 && both != 0)
      throw InputError("result and result_b must add up to 1, or both be 0 where both sides forfeited");
    const std::string_view pair = columns_.pair ? cell(*columns_.pair) : "";
    if (a == b) {
      ++results_.self_matches;
    } else if (both == 0) {
      results_.tally.add_double_forfeit(a, b);
    } else if (pair.empty()) {
      results_.tally.add(a, b, points);
    } else {
      a < b ? add_to_pair(a, b, points, pair) : add_to_pair(b, a, 1 - points, pair);
    }
  }

  CsvResults finish() {
    // Counts are whole numbers, so the order of this loop has no effect.
    for (const auto& [key, half] : halves_) {
      const std::string_view names = key;
      if (!half.joined)
        results_.tally.add(names.substr(0, half.a_size), names.substr(half.a_size, half.b_size), half.points);
    }
    return std::move(results_);
  }

 private:
  struct Half {
    std::size_t a_size = 0, b_size = 0;
    double points = 0;
    bool joined = false;
  };

  void add_to_pair(std::string_view a, std::string_view b, double points, std::string_view pair) {
    const auto [entry, is_first] = halves_.try_emplace(
        fmt::format("{}{}{} {} {}", a, b, pair, a.size(), b.size()), Half{a.size(), b.size(), points});
    if (is_first) return;
    if (std::exchange(entry->second.joined, true)) {
      throw InputError(fmt::format("{} and {} meet a third time in the pair {}; a pair is two matches",
                                   in_quotes(a), in_quotes(b), in_quotes(pair)));
    }
    results_.tally.add_pair(a, b, entry->second.points, points);
  }

  ResultColumns columns_;
  CsvResults results_;
  std::unordered_map<std::string, Half> halves_;
};

}  // namespace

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

CsvResults tally_csv(CsvReader reader) {
  CsvTally tally(find_result_columns(reader));
  while (const std::optional<CsvRow> row = reader.next()) {
    try {
      tally.add(*row);
    } catch (const InputError& error) {
      throw InputError(reader.place(row->line) + ": " + error.what());
    }
  }
  return tally.finish();
}

}  // namespace holmgang::lab

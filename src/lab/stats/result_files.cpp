#include "lab/stats/result_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <tuple>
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
      constexpr std::uint32_t agent_bits = 0x7fff;
      halves_.push_back({std::hash<std::string_view>()(pair), row.line,
                         number_of(std::min(a, b)) & agent_bits, number_of(std::max(a, b)) & agent_bits,
                         static_cast<std::uint32_t>(2 * (a < b ? points : 1 - points)) & 3U});
    }
  }

  /// `reader` is only for naming the line of a fault.
  CsvResults finish(CsvReader& reader) {
    std::ranges::sort(halves_, {}, [](const Half& half) { return std::pair(half.pair(), half.line); });
    for (auto first = halves_.begin(); first != halves_.end();) {
      const auto end =
          std::find_if(first, halves_.end(), [&](const Half& half) { return half.pair() != first->pair(); });
      const std::string &a = names_[first->a], &b = names_[first->b];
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

  std::uint32_t number_of(std::string_view name) {
    if (const auto known = numbers_.find(name); known != numbers_.end()) return known->second;
    check_rated_agents(names_.size() + 1);
    names_.emplace_back(name);
    return numbers_.emplace(name, static_cast<std::uint32_t>(numbers_.size())).first->second;
  }

  [[noreturn]] void refuse_third_match(CsvReader& reader, const Half& third) const {
    reader.rewind();
    std::string label;
    while (const std::optional<CsvRow> row = reader.next()) {
      if (row->line == third.line) label = trimmed(row->cells.at(columns_.pair.value_or(0)));
    }
    throw InputError(fmt::format("{}: {} and {} meet a third time in the pair {}; a pair is two matches",
                                 reader.place(third.line), in_quotes(names_[third.a]),
                                 in_quotes(names_[third.b]), in_quotes(label)));
  }

  ResultColumns columns_;
  CsvResults results_;
  std::map<std::string, std::uint32_t, std::less<>> numbers_;
  std::vector<std::string> names_;
  std::deque<Half> halves_;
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
  return tally.finish(reader);
}

}  // namespace holmgang::lab

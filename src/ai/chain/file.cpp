#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "ai/chain/table.hpp"
#include "core/cell_number.hpp"
#include "core/csv.hpp"
#include "holmgang/ai/markov_chain.hpp"
#include "holmgang/core/error.hpp"
#include "holmgang/core/text.hpp"

namespace holmgang::ai {
namespace {

constexpr double adding_error = 1e-9;
constexpr double most_rounding = 0.02;

struct WrittenRow {
  int state = 0;
  std::string place;  ///< "file:line: row 'name'"
  Distribution entries;
  double sum = 0;
  bool sum_is_explained = false;
};

/// How far rounding can have moved the sum of these entries, in the direction in which it misses 1.
double possible_rounding(const std::vector<CellNumber>& entries, bool sum_is_high) {
  // Spreadsheets drop zeros at the end, so beside 0.35, 0.2 stands for 0.20.
  double finest = 1;
  for (const CellNumber& entry : entries) {
    if (entry.rounding > 0) finest = std::min(finest, entry.rounding);
  }
  // Where significant digits are kept, a tiny entry has more decimals than the others ever had.
  const double most_each = std::max(finest, 0.0005);
  double total = 0;
  for (const CellNumber& entry : entries) {
    if (entry.value > 0 || !sum_is_high) total += std::min(entry.rounding, most_each);
  }
  return std::min(total, most_rounding);
}

WrittenRow read_entries(const CsvRow& text, int state, const ChainTable& table, const CsvReader& reader) {
  WrittenRow row{state, fmt::format("{}: row {}", reader.place(text.line), in_quotes(table.states[state]))};
  std::vector<CellNumber> numbers(table.states.size());
  row.entries.reserve(numbers.size());
  for (std::size_t column = 0; column < numbers.size(); ++column) {
    const std::string_view cell = trimmed(text.cells[table.first_column + column]);
    const std::optional<CellNumber> number = cell.empty() ? CellNumber{} : cell_number(cell);
    if (!number || number->value < 0) {
      throw InputError(fmt::format("{}, column {}: {}", row.place, in_quotes(table.states[column]),
                                   number ? in_quotes(cell) + " is negative" : not_a_number(cell)));
    }
    numbers[column] = *number;
    row.entries.push_back(number->value);
    row.sum += number->value;
  }
  row.sum_is_explained = std::abs(row.sum - 1) <= possible_rounding(numbers, row.sum > 1) + adding_error;
  return row;
}

std::string hint_for_sums(const std::vector<WrittenRow>& rows) {
  const auto near_one = [](double sum) { return std::abs(sum - 1) <= most_rounding + adding_error; };
  if (std::ranges::all_of(rows, [&](const WrittenRow& row) { return near_one(row.sum / 100); }))
    return "; if these are percentages, write them with %";
  Distribution column_sums(rows.size());
  for (const WrittenRow& row : rows)
    std::ranges::transform(column_sums, row.entries, column_sums.begin(), std::plus());
  const bool transposed =
      std::ranges::all_of(column_sums, near_one) && !std::ranges::all_of(rows, near_one, &WrittenRow::sum);
  return transposed ? "; the columns sum to 1, so transpose the matrix: a row holds the steps from one state"
                    : "";
}

MarkovChain read_chain(CsvReader reader, std::vector<std::string>* warnings) {
  const ChainTable table = find_chain_table(reader);
  reader.rewind();
  for (std::size_t skipped = 0; skipped < table.first_row; ++skipped) reader.next();
  std::vector<WrittenRow> rows;
  while (const std::optional<CsvRow> text = reader.next())
    rows.push_back(read_entries(*text, table.state_of_row[rows.size()], table, reader));

  if (const auto bad = std::ranges::find(rows, false, &WrittenRow::sum_is_explained); bad != rows.end())
    throw InputError(fmt::format("{} sums to {:.10g}, not 1{}", bad->place, bad->sum, hint_for_sums(rows)));

  std::vector<Distribution> matrix(rows.size());
  for (WrittenRow& row : rows) {
    if (std::abs(row.sum - 1) > adding_error) {
      for (double& entry : row.entries) entry /= row.sum;
      if (warnings != nullptr)
        warnings->push_back(
            fmt::format("{} sums to {:.10g}; taken as rounding, and rescaled", row.place, row.sum));
    }
    matrix[row.state] = std::move(row.entries);
  }
  return {table.states, matrix};
}

}  // namespace

MarkovChain MarkovChain::load(const std::filesystem::path& path, std::vector<std::string>* warnings) {
  return read_chain(CsvReader::open(path), warnings);
}

MarkovChain MarkovChain::from_csv(std::string_view bytes, const std::string& source,
                                  std::vector<std::string>* warnings) {
  return read_chain(CsvReader(bytes, source), warnings);
}

std::string MarkovChain::to_csv() const {
  Value::List cells{"state"};
  cells.insert(cells.end(), states_.begin(), states_.end());
  std::string text = csv_line(cells);
  for (int from = 0; from < size(); ++from) {
    const Distribution entries = row(from);
    cells.front() = name(from);
    std::ranges::copy(entries, cells.begin() + 1);
    text += csv_line(cells);
  }
  return text;
}

}  // namespace holmgang::ai

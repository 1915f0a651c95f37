#include "ai/chain/table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include "ai/chain/state_names.hpp"
#include "core/cell_number.hpp"
#include "holmgang/core/error.hpp"
#include "holmgang/core/text.hpp"

namespace holmgang::ai {
namespace {

using Names = std::vector<std::string>;

constexpr std::size_t most_rows_above = 50;

struct TableRow {
  int line = 0;
  std::size_t width = 0, filled = 0;  ///< In cells, with and without the blank ones at the end.
  int words = 0, numbers = 0;
  double sum = 0;
  bool starts_with_word = false;
  Names cells;  ///< Only the first, in a row too far down to be the header.
};
using TableRows = std::span<const TableRow>;

std::vector<TableRow> read_table_rows(CsvReader& reader) {
  // Blank cells before a name are a margin. Before a number they are zeros.
  std::size_t margin = 0;
  std::optional<CsvRow> text;
  for (std::size_t i = 0; i <= most_rows_above && (text = reader.next()); ++i)
    margin = cell_number(text->cells[text->leading_blanks()]) ? 0 : text->leading_blanks();
  reader.set_margin(margin);
  reader.rewind();

  std::vector<TableRow> rows;
  while ((text = reader.next())) {
    TableRow& row = rows.emplace_back(TableRow{.line = text->line, .width = text->cells.size()});
    for (std::size_t i = 0; i < row.width; ++i) {
      if (trimmed(text->cells[i]).empty()) continue;
      const std::optional<CellNumber> number = cell_number(text->cells[i]);
      ++(number ? row.numbers : row.words);
      row.sum += number ? number->value : 0;
      row.filled = i + 1;
      if (i == 0) row.starts_with_word = !number;
    }
    const std::size_t surely_in_matrix = rows.size() - std::min(rows.size(), most_rows_above);
    with_place(reader.place(row.line),
               [&] { check_state_count(std::max(surely_in_matrix, row.filled - 1)); });
    for (std::size_t i = 0; i < (surely_in_matrix > 0 ? 1 : row.filled); ++i)
      row.cells.push_back(state_name(text->cells[i]));
  }
  return rows;
}

Names first_cells(TableRows rows) {
  Names names;
  for (const TableRow& row : rows) names.push_back(row.cells.front());
  return names;
}

/// Whether the names are 0, 1, 2, ... or 1, 2, 3, ...
bool merely_count(std::span<const std::string> names) {
  int next = !names.empty() && names.front() == "0" ? 0 : 1;
  return std::ranges::all_of(names, [&](const std::string& name) { return name == std::to_string(next++); });
}

bool is_same_name(const std::string& a, const std::string& b) { return lower_case(a) == lower_case(b); }

/// Whether the first row lists what the others start with, which makes it a header even if names are numbers.
bool lists_the_rows(TableRows rows) {
  const Names& top = rows.front().cells;
  const bool has_corner = top.size() == rows.size() && !cell_number(top.front());
  const auto is_sound = [](const TableRow& row) { return row.words == 0 && std::abs(row.sum - 1) < 0.025; };
  if (rows.size() < 2 || top.size() + (has_corner ? 0 : 1) != rows.size()) return false;
  return !std::ranges::all_of(rows, is_sound) &&
         std::ranges::is_permutation(std::span(top).subspan(has_corner ? 1 : 0), first_cells(rows.subspan(1)),
                                     is_same_name);
}

/// Not so a year, a remark such as "Version,2", or the numbers of the columns. A name and one number are a
/// row only if `may_be_sparse`.
bool is_row_of_numbers(const TableRow& row, bool may_be_sparse) {
  if (row.numbers <= row.words) return may_be_sparse && row.words == 1 && row.numbers == 1 && row.sum < 2;
  if (row.words > 1) return row.sum < 2;
  const bool counts = merely_count(std::span(row.cells).subspan(cell_number(row.cells.front()) ? 0 : 1));
  return row.sum <= 1 || (row.filled > 1 && !counts);
}

/// A header that is a name short or over counts too, so that it is refused and not passed over as a title.
bool is_header(const TableRow& row, TableRows matrix, bool rows_have_names, char delimiter) {
  const auto is_date = [](const std::string& cell) {
    return cell.size() >= 6 && cell.find_first_not_of("0123456789-./: TZ") == std::string::npos &&
           !cell_number(cell);
  };
  const auto is_phrase = [&](const std::string& cell) {
    return delimiter == ' ' || cell.find(' ') < cell.size();
  };
  if (row.filled == 1) return !rows_have_names && matrix.size() == 1 && row.width == matrix.front().width;
  if (rows_have_names &&
      std::ranges::find_first_of(row.cells, first_cells(matrix), is_same_name) != row.cells.end())
    return true;
  if (std::ranges::any_of(row.cells, is_date)) return false;
  const bool has_corner =
      row.filled > matrix.size() && (rows_have_names || merely_count(first_cells(matrix)));
  if (row.filled == matrix.front().width) return true;
  if (rows_have_names || has_corner) return row.filled == matrix.size() + 1;
  if (row.filled == matrix.size()) return true;
  return std::abs(std::ssize(row.cells) - std::ssize(matrix)) == 1 && row.line + 1 == matrix.front().line &&
         std::ranges::none_of(row.cells, is_phrase);
}

Names names_in_header(const TableRow& header, TableRows matrix, const Names& beside, bool has_first_column) {
  // R leaves out the corner above the first column.
  const bool lacks_corner =
      header.filled == matrix.size() && header.width < matrix.back().width && !header.cells.front().empty();
  Names names(header.cells.begin() + (has_first_column && !lacks_corner ? 1 : 0), header.cells.end());
  for (const std::string& name : names) {
    const double number = cell_number(name).value_or(CellNumber()).value;
    if (number > 0 && number < 1 && std::ranges::count(beside, name) == 0) {
      throw InputError(fmt::format(
          "this is neither a row nor a header: it has both text and the probability {}. Look for a typo, "
          "and keep to one line and one column of names",
          in_quotes(name)));
    }
  }
  return names;
}

void check_row_widths(const ChainTable& table, TableRows matrix, const Names& row_names, bool has_header,
                      const CsvReader& reader) {
  const std::size_t columns = table.states.size(), width = columns + table.first_column;
  const auto fits = [&](const TableRow& row) { return row.filled <= width && width <= row.width; };
  const auto misfit = std::ranges::find_if_not(matrix, fits);
  if (misfit == matrix.end()) return;
  const std::size_t entries = misfit->width - table.first_column, index = misfit - matrix.begin();
  const char* const hint = reader.delimiter() == ',' && entries > columns && misfit->sum > 2
                               ? "; with decimal commas, separate the cells by semicolons"
                               : "";
  if (!has_header && std::ranges::none_of(matrix, fits)) {
    throw InputError(fmt::format(
        "{}: the matrix is not square: it has {} rows of {} entries, from line {} on; names go in the first "
        "column, and nothing else may stand beside or below the matrix{}",
        reader.source(), matrix.size(), entries, matrix.front().line, hint));
  }
  throw InputError(fmt::format(
      "{}: the matrix is ragged: row {} has {} {}, but {} {}{}", reader.place(misfit->line),
      in_quotes(index < row_names.size() ? row_names[index] : std::to_string(index + 1)), entries,
      entries == 1 ? "entry" : "entries", has_header ? "the header names" : "it should have", columns, hint));
}

std::vector<int> match_rows(TableRows matrix, const Names& states, const CsvReader& reader) {
  std::vector<int> matched;
  for (const TableRow& row : matrix) {
    with_place(reader.place(row.line), [&] {
      const std::string& name = row.cells.front();
      if (name.empty()) throw InputError("this row has no name");
      const int state =
          with_place("the header does not name this row", [&] { return find_state(states, name); });
      if (std::ranges::count(matched, state) > 0) throw InputError("a second row for " + in_quotes(name));
      matched.push_back(state);
    });
  }
  for (int state = 0; state < std::ssize(states); ++state) {
    if (std::ranges::count(matched, state) == 0)
      throw InputError(
          fmt::format("{}: there is no row for {}; add it, or remove that column if it is not a state",
                      reader.source(), in_quotes(states[state])));
  }
  return matched;
}

struct TableParts {
  const TableRow* header = nullptr;
  TableRows matrix;
  bool rows_have_names = false;
};

TableParts parts_of(TableRows rows, const CsvReader& reader) {
  for (std::size_t top = 0; top < std::min(rows.size(), most_rows_above); ++top) {
    if (lists_the_rows(rows.subspan(top))) return {&rows[top], rows.subspan(top + 1), true};
  }
  const bool may_be_sparse = !rows.empty() && rows.back().starts_with_word && reader.delimiter() != ' ';
  const auto first =
      std::ranges::find_if(rows, [&](const TableRow& row) { return is_row_of_numbers(row, may_be_sparse); });
  if (first == rows.end())
    throw InputError(reader.source() +
                     ": there are no rows of probabilities; a row is numbers, after one name at most. "
                     "A first line sep=X names the separator");
  const TableRows matrix(first, rows.end());
  const bool named = 2 * std::ranges::count_if(matrix, &TableRow::starts_with_word) > std::ssize(matrix);
  const std::size_t above = rows.size() - matrix.size();
  const bool headed =
      above > 0 && above <= most_rows_above && is_header(rows[above - 1], matrix, named, reader.delimiter());
  return {headed ? &rows[above - 1] : nullptr, matrix, named};
}

}  // namespace

ChainTable find_chain_table(CsvReader& reader) {
  const std::vector<TableRow> rows = read_table_rows(reader);
  const TableParts parts = parts_of(rows, reader);
  const TableRows matrix = parts.matrix;
  const bool has_header = parts.header != nullptr;

  // A data frame's index only counts. Without a header, "0" above "1" could be probabilities.
  Names beside = first_cells(matrix);
  const bool is_indexed =
      merely_count(beside) && matrix.front().width > matrix.size() &&
      (has_header ? parts.header->filled > matrix.size() : beside.back() > "1" || beside.size() > 2);
  ChainTable table{.first_row = rows.size() - matrix.size(),
                   .first_column = parts.rows_have_names || is_indexed ? 1U : 0U};
  for (std::size_t i = 0; table.first_column == 0 && i < beside.size(); ++i)
    beside[i] = std::to_string(i + 1);

  const std::string place = has_header ? reader.place(parts.header->line) : reader.source();
  const Names above = with_place(place, [&] {
    check_state_count(std::max(matrix.size(), matrix.front().filled - table.first_column));
    return has_header ? names_in_header(*parts.header, matrix, beside, table.first_column > 0) : Names();
  });
  const bool only_rows_are_named = parts.rows_have_names && above.size() == beside.size() &&
                                   merely_count(above) &&
                                   std::ranges::find_first_of(above, beside) == above.end();
  table.states = has_header && !only_rows_are_named ? above : beside;
  check_row_widths(table, matrix, table.first_column > 0 ? beside : table.states, has_header, reader);
  with_place(place, [&] { check_state_names(table.states); });

  if (parts.rows_have_names) {
    table.state_of_row = match_rows(matrix, table.states, reader);
  } else if (table.states.size() == matrix.size()) {
    table.state_of_row.resize(matrix.size());
    std::iota(table.state_of_row.begin(), table.state_of_row.end(), 0);
  } else {
    throw InputError(
        fmt::format("{}: the matrix is not square: the header names {} states, and {} rows follow", place,
                    table.states.size(), matrix.size()));
  }
  return table;
}

}  // namespace holmgang::ai

#include "ai/chain/file_layout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "ai/chain/file_outline.hpp"
#include "ai/chain/state_names.hpp"
#include "core/cell_number.hpp"
#include "core/text.hpp"
#include "holmgang/core/error.hpp"

namespace holmgang::ai {
namespace {

std::size_t name_columns(const FileOutline& file) { return file.has_row_names ? 1 : 0; }

/// Blank cells past the last column are a spreadsheet's padding.
bool has_width(const RowOutline& row, std::size_t width) { return row.filled <= width && width <= row.width; }

std::size_t usual_width(const FileOutline& file) {
  std::vector<std::size_t> widths;
  widths.reserve(file.rows.size());
  for (const RowOutline& row : file.rows) widths.push_back(row.width);
  std::ranges::sort(widths);
  return widths[widths.size() / 2];
}

/// Empty without a header.
std::vector<std::string> column_names(const FileOutline& file) {
  if (!file.header) return {};
  std::vector<std::string> names = file.header->cells;
  // R leaves out the corner above the row names.
  const auto starts_a_row = [&](const RowOutline& row) {
    return lower_case(row.first) == lower_case(names[0]);
  };
  const bool lacks_corner = names.size() == file.rows.size() && file.header->width < usual_width(file) &&
                            std::ranges::any_of(file.rows, starts_a_row);
  if (file.has_row_names && !lacks_corner && names.size() > 1) names.erase(names.begin());
  return names;
}

/// A row with a typo, or one below two lines of headings, would otherwise name the states after its numbers.
void refuse_numbers_as_names(const std::vector<std::string>& names, const std::vector<std::string>& beside) {
  const auto is_probability = [](const std::string& name) {
    const std::optional<CellNumber> number = cell_number(name);
    return number && number->value > 0 && number->value < 1;
  };
  const auto found = std::ranges::find_if(names, is_probability);
  if (found != names.end() && std::ranges::find(beside, *found) == beside.end()) {
    throw InputError(fmt::format(
        "this is neither a row nor a header: it has both text and the probability {}. Look for a typo, "
        "and keep to one line and one column of names",
        in_quotes(*found)));
  }
}

std::vector<std::string> row_names(const FileOutline& file) {
  std::vector<std::string> names;
  names.reserve(file.rows.size());
  for (const RowOutline& row : file.rows)
    names.push_back(file.has_row_names ? row.first : std::to_string(names.size() + 1));
  return names;
}

/// Without a header, the rows that disagree with most others are the ones to blame.
std::size_t column_count(const FileOutline& file) {
  const auto is_square = [&](const RowOutline& row) {
    return has_width(row, file.rows.size() + name_columns(file));
  };
  const bool square = 2 * std::ranges::count_if(file.rows, is_square) >= std::ssize(file.rows);
  return square ? file.rows.size() : usual_width(file) - name_columns(file);
}

void refuse_ragged(const FileOutline& file, const CsvReader& reader, std::size_t columns,
                   const std::vector<std::string>& names) {
  for (std::size_t i = 0; i < file.rows.size(); ++i) {
    const RowOutline& row = file.rows[i];
    if (has_width(row, columns + name_columns(file))) continue;
    const std::size_t entries = row.width - name_columns(file);
    const bool split_decimals = reader.delimiter() == ',' && entries > columns && row.sum > 2;
    throw InputError(fmt::format(
        "{}: the matrix is ragged: row {} has {} {}, but {} {}{}", reader.place(row.line),
        in_quotes(i < names.size() ? names[i] : std::to_string(i + 1)), entries,
        entries == 1 ? "entry" : "entries", file.header ? "the header names" : "it should have", columns,
        split_decimals ? "; with decimal commas, separate the cells by semicolons" : ""));
  }
}

std::vector<int> match_rows(const FileOutline& file, const CsvReader& reader,
                            const std::vector<std::string>& states) {
  std::vector<int> matched;
  for (const RowOutline& row : file.rows) {
    with_place(reader.place(row.line), [&] {
      if (row.first.empty()) throw InputError("this row has no name");
      const int state =
          with_place("the header does not name this row", [&] { return find_state(states, row.first); });
      if (std::ranges::count(matched, state) > 0)
        throw InputError("a second row for " + in_quotes(row.first));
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

}  // namespace

ChainFileLayout find_chain_layout(CsvReader& reader) {
  const FileOutline file = outline_chain_file(reader);
  const std::vector<std::string> above = column_names(file);
  const std::vector<std::string> beside = row_names(file);
  const std::size_t columns = file.header ? above.size() : column_count(file);
  const std::string names_place = file.header ? reader.place(file.header->line) : reader.source();
  with_place(names_place, [&] { check_state_count(std::max(columns, beside.size())); });

  with_place(names_place, [&] { refuse_numbers_as_names(above, beside); });

  // Where one side only counts, as the index of a data frame does, the other gives the names.
  const bool index_beside =
      !file.has_row_names || (merely_count(beside) && !std::ranges::is_permutation(above, beside));
  const bool index_above = merely_count(above) && std::ranges::find_first_of(above, beside) == above.end();
  const bool header_names = file.header && (index_beside || !index_above);
  ChainFileLayout layout{header_names ? above : beside, file.rows_above, name_columns(file)};
  refuse_ragged(file, reader, columns, file.has_row_names ? beside : layout.states);
  with_place(names_place, [&] { check_state_names(layout.states); });

  if (header_names && !index_beside) {
    layout.state_of_row = match_rows(file, reader, layout.states);
  } else if (columns == beside.size()) {
    layout.state_of_row.resize(columns);
    std::iota(layout.state_of_row.begin(), layout.state_of_row.end(), 0);
  } else {
    throw InputError(
        fmt::format("{}: the matrix is not square: it has {} rows of {} entries, from line {} on; names go "
                    "in the first column, and nothing else may stand beside the matrix",
                    reader.source(), beside.size(), columns, file.rows.front().line));
  }
  return layout;
}

}  // namespace holmgang::ai

#include "ai/chain/file_outline.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "ai/chain/state_names.hpp"
#include "core/cell_number.hpp"
#include "core/text.hpp"
#include "holmgang/core/error.hpp"

namespace holmgang::ai {
namespace {

using Outlines = std::span<const RowOutline>;
using Names = std::vector<std::string>;

constexpr std::size_t most_rows_above = 50;

RowOutline outline_row(const CsvRow& row, bool keep_cells) {
  RowOutline outline{.line = row.line, .width = row.cells.size(), .first = state_name(row.cells.front())};
  for (std::size_t i = 0; i < row.cells.size(); ++i) {
    if (trimmed(row.cells[i]).empty()) continue;
    outline.filled = i + 1;
    const std::optional<CellNumber> number = cell_number(row.cells[i]);
    if (number) outline.sum += number->value;
    if (i == 0) outline.starts_with_word = !number;
    if (i > 0) ++(number ? outline.numbers : outline.words);
  }
  for (std::size_t i = 0; keep_cells && i < outline.filled; ++i)
    outline.cells.push_back(state_name(row.cells[i]));
  return outline;
}

/// The blank columns before the rows' names. Without names they could be zeros, and are no margin.
std::size_t margin_before_names(CsvReader& reader) {
  std::size_t previous = 0, last = 0;
  for (std::size_t i = 0; i < most_rows_above + 2; ++i) {
    const std::optional<CsvRow> row = reader.next();
    if (!row) break;
    const std::size_t blanks = row->leading_blanks();
    previous = std::exchange(last, cell_number(row->cells[blanks]) ? 0 : blanks);
  }
  reader.rewind();
  return previous == last ? last : 0;
}

std::vector<RowOutline> outline_rows(CsvReader& reader) {
  reader.set_margin(margin_before_names(reader));
  std::vector<RowOutline> rows;
  while (const std::optional<CsvRow> row = reader.next()) {
    rows.push_back(outline_row(*row, rows.size() < most_rows_above));
    const std::size_t surely_in_matrix = rows.size() - std::min(rows.size(), most_rows_above);
    with_place(reader.place(row->line),
               [&] { check_state_count(std::max(surely_in_matrix, rows.back().filled - 1)); });
  }
  return rows;
}

Names first_cells(Outlines rows) {
  Names cells;
  for (const RowOutline& row : rows) cells.push_back(row.first);
  return cells;
}

Names sorted_in_lower_case(Names names) {
  for (std::string& name : names) name = lower_case(name);
  std::ranges::sort(names);
  return names;
}

/// Whether the first row lists exactly what the others start with. That makes it a header even if the names
/// are numbers, unless all rows are sound without names, as in ",1" above "1,".
bool starts_with_row_names(Outlines rows) {
  const RowOutline& top = rows.front();
  const bool has_corner = top.filled == rows.size() && (top.starts_with_word || top.first.empty());
  if (!has_corner && top.filled + 1 != rows.size()) return false;
  const auto is_sound = [](const RowOutline& row) {
    return !row.starts_with_word && row.words == 0 && std::abs(row.sum - 1) < 0.025;
  };
  return !std::ranges::all_of(rows, is_sound) &&
         sorted_in_lower_case({top.cells.begin() + (has_corner ? 1 : 0), top.cells.end()}) ==
             sorted_in_lower_case(first_cells(rows.subspan(1)));
}

/// A stray word among numbers is a bad entry, to be named later, and does not make the row a title.
bool holds_numbers(const RowOutline& row) {
  const int numbers = row.numbers + (row.starts_with_word || row.first.empty() ? 0 : 1);
  return numbers > 0 && numbers >= row.words;
}

bool mostly_start_with_words(Outlines rows) {
  const auto named = [](const RowOutline& row) { return holds_numbers(row) && row.starts_with_word; };
  return 2 * std::ranges::count_if(rows, named) > std::ranges::count_if(rows, holds_numbers);
}

/// Whether the first row, though it holds a number, is a remark such as "Version,2" or "2024".
bool starts_with_remark(Outlines rows) {
  const RowOutline& top = rows.front();
  if (rows.size() == 1) return false;
  if (top.width == 1 && top.sum > 1) return true;
  if (!top.starts_with_word) return false;
  if (top.filled == 2 && top.sum >= 2 && rows.back().width > 2) return true;
  const Outlines below = rows.subspan(1);
  if (!mostly_start_with_words(below) && (top.filled <= 2 || top.words > 0)) return true;
  if (top.words > 0 && top.width != rows.back().width) return true;
  const auto wide = std::ranges::find_if(below, [](const RowOutline& row) { return row.filled > 2; });
  return top.filled <= 2 && wide != below.end() && wide->numbers == 0;
}

/// "0,1" could be a row of the matrix; a count that reaches 2 cannot.
bool counts_past_one(const Names& names) {
  return merely_count(names) && names.size() > 1 && names.back() != "1";
}

bool numbers_the_columns(const RowOutline& row) {
  const bool has_corner = row.starts_with_word || row.first.empty();
  return !row.cells.empty() && counts_past_one({row.cells.begin() + (has_corner ? 1 : 0), row.cells.end()});
}

/// Such as 2024-05-01, 1.5.2024 or 5/1/2024 12:30.
bool is_date(std::string_view cell) {
  const auto is_mark = [](char c) { return c == '-' || c == '.' || c == '/'; };
  return cell.size() >= 6 && cell.find_first_not_of("0123456789-./: TZ") == std::string_view::npos &&
         std::ranges::count_if(cell, is_mark) == 2;
}

/// Whether the text just above the numbers is their header, be it a faulty one, rather than a title.
bool heads_the_matrix(const RowOutline& text, Outlines rows, bool has_row_names, char delimiter) {
  const Names names = sorted_in_lower_case(first_cells(rows));
  const auto is_row_name = [&](const std::string& cell) {
    return std::ranges::binary_search(names, lower_case(cell));
  };
  if (text.filled < 2)
    return text.filled == rows.size() && text.width == rows.front().width && !has_row_names;
  if (has_row_names && std::ranges::any_of(text.cells, is_row_name)) return true;
  if (std::ranges::any_of(text.cells, is_date)) return false;
  if (text.filled == rows.front().width) return true;
  if (has_row_names) return false;
  if (text.filled == rows.size()) return true;

  const auto is_phrase = [](const std::string& cell) { return cell.find(' ') != std::string::npos; };
  const bool may_be_prose = delimiter == ' ' || std::ranges::any_of(text.cells, is_phrase);
  const bool nearly_fits = text.filled + 1 >= rows.size() && text.filled <= rows.size() + 1;
  return nearly_fits && !may_be_prose && text.line + 1 == rows.front().line;
}

/// Whether a first column that is not plainly text is one column too many for a square of numbers.
bool has_index_column(Outlines rows, const RowOutline* header) {
  if (rows.front().width <= rows.size()) return false;
  const Names names = first_cells(rows);
  if (header != nullptr && header->first.empty()) return true;
  if (header != nullptr && header->filled == rows.size()) return false;
  const auto overflows = [&](const RowOutline& row) { return row.filled > rows.size(); };
  if (std::ranges::none_of(rows, overflows)) return false;
  return header != nullptr ? merely_count(names) : counts_past_one(names);
}

FileOutline cut(Outlines all, std::size_t first, bool has_header, bool has_row_names) {
  return {first, has_header ? std::optional(all[first - 1]) : std::nullopt,
          std::vector(all.begin() + static_cast<std::ptrdiff_t>(first), all.end()), has_row_names};
}

}  // namespace

bool merely_count(const std::vector<std::string>& names) {
  int expected = !names.empty() && names.front() == "0" ? 0 : 1;
  return std::ranges::all_of(names,
                             [&](const std::string& name) { return name == std::to_string(expected++); });
}

FileOutline outline_chain_file(CsvReader& reader) {
  const std::vector<RowOutline> outlines = outline_rows(reader);
  const Outlines all = outlines;
  for (std::size_t top = 0; top + 1 < all.size() && top < most_rows_above; ++top) {
    if (starts_with_row_names(all.subspan(top))) return cut(all, top + 1, true, true);
  }

  std::size_t first = 0;
  while (first < all.size() && (!holds_numbers(all[first]) || starts_with_remark(all.subspan(first))))
    ++first;
  const bool numbered = first < all.size() && numbers_the_columns(all[first]);
  if (numbered) ++first;
  if (first == all.size()) throw InputError(reader.source() + ": there are no rows of probabilities");

  const Outlines rows = all.subspan(first);
  const bool named = mostly_start_with_words(rows);
  const bool has_header = numbered || (first > 0 && first <= most_rows_above &&
                                       heads_the_matrix(all[first - 1], rows, named, reader.delimiter()));
  return cut(all, first, has_header, named || has_index_column(rows, has_header ? &all[first - 1] : nullptr));
}

}  // namespace holmgang::ai

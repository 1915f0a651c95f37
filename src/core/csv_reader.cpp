#include "core/csv_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <utility>

#include "core/cell_number.hpp"
#include "core/formula_guard.hpp"
#include "holmgang/core/error.hpp"
#include "holmgang/core/files.hpp"
#include "holmgang/core/limits.hpp"
#include "holmgang/core/text.hpp"
#include "holmgang/core/unicode.hpp"

namespace holmgang {
namespace {

/// Removes the first row from the text, and returns it with each quoted stretch cut down to one mark.
std::string take_masked_row(std::string_view& text) {
  std::string row;
  std::size_t i = 0;
  for (; text[i] != '\n'; ++i) {
    const bool opens = text[i] == '"' && (row.empty() || std::strchr("\t;, \"", row.back()) != nullptr);
    row += text[i];
    if (const std::size_t close = opens ? text.find('"', i + 1) : i; close < text.size()) i = close;
  }
  text.remove_prefix(i + 1);
  return row;
}

/// Whether the line has several words, of which the last `count` are numbers. A comma at the edge of a
/// word, as in "0, 1", is no decimal mark.
bool ends_in_numbers(std::string_view line, int count) {
  line = trimmed(line);
  if (line.find(' ') == std::string_view::npos) return false;
  for (; count > 0; --count) {
    const std::string_view word = line.substr(line.rfind(' ') + 1);
    if (word.starts_with(',') || word.ends_with(',') || !cell_number(word)) return false;
    line = trimmed(line.substr(0, line.size() - word.size()));
  }
  return true;
}

bool has_only_decimal_commas(std::string_view row) {
  const auto is_digit = [&](std::size_t at) { return at < row.size() && row[at] >= '0' && row[at] <= '9'; };
  std::size_t at = row.find(',');
  while (is_digit(at - 1) && is_digit(at + 1)) at = row.find(',', at + 1);
  return at == std::string_view::npos;
}

/// What could part the cells of this row.
std::string delimiters_in(std::string_view row) {
  const std::string_view before_tab = trimmed(row.substr(0, row.find('\t')));
  const bool tab_is_padding =
      before_tab == trimmed(row) || before_tab.ends_with(',') || before_tab.ends_with(';');
  const bool has_comma = row.find(',') != std::string_view::npos;
  std::string found;
  if (!tab_is_padding) found += '\t';
  if (row.find(';') != std::string_view::npos) found += ';';
  if (ends_in_numbers(row, has_comma ? 2 : 1)) found += ' ';
  if (has_comma && (found.empty() || !has_only_decimal_commas(row))) found += ',';
  return found;
}

/// The one in most rows, as free text is missing from the header at least. Titles stand above a table, so it
/// must be in one of the last two rows that have any, and a tie goes to the last.
char delimiter_of(std::string_view text) {
  std::map<char, int> rows;
  std::string last = ",", before_last;
  while (!text.empty()) {
    std::string found = delimiters_in(take_masked_row(text));
    for (const char delimiter : found) ++rows[delimiter];
    if (!found.empty()) before_last = std::exchange(last, std::move(found));
  }
  return std::ranges::max(last + before_last, {}, [&](char delimiter) { return rows[delimiter]; });
}

std::string text_of_csv(std::string_view bytes) {
  // Zip archives hold .xlsx and .ods, and Microsoft's compound files hold .xls.
  if (bytes.starts_with("PK\3\4") || bytes.starts_with("\xd0\xcf\x11\xe0"))
    throw InputError("this is a spreadsheet or an archive; open it, and save it as CSV");
  return decode_text(bytes);
}

std::optional<char> declared_delimiter(std::string_view line) {
  if (line.starts_with('"')) line.remove_prefix(1);
  if (line.size() < 5 || lower_case(line.substr(0, 4)) != "sep=") return std::nullopt;
  const char delimiter = line[4];
  const std::string padding{delimiter, ' ', '\t', '"'};
  if (delimiter == '"' || line.find_first_not_of(padding, 4) != std::string_view::npos) return std::nullopt;
  return delimiter;
}

void remove_formula_guard(std::string& cell) {
  if (cell.starts_with('\'') && needs_formula_guard(cell)) cell.erase(0, 1);
}

}  // namespace

std::size_t CsvRow::leading_blanks() const {
  return std::ranges::find_if(cells, [](const std::string& cell) { return !trimmed(cell).empty(); }) -
         cells.begin();
}

CsvReader::CsvReader(std::string_view bytes, std::string source)
    : source_(std::move(source)), text_(with_place(source_, [&] { return text_of_csv(bytes); })) {
  if (!text_.ends_with('\n')) text_ += '\n';
  const std::string_view first_line = std::string_view(text_).substr(0, text_.find('\n'));
  const std::optional<char> declared = declared_delimiter(first_line);
  delimiter_ = declared ? *declared : delimiter_of(text_);
  if (declared) start_ = {first_line.size() + 1, 2};
  rewind();
}

CsvReader CsvReader::open(const std::filesystem::path& path) {
  return {read_file(path, limits::csv_bytes), path.string()};
}

std::string CsvReader::place(int line) const { return fmt::format("{}:{}", source_, line); }

std::optional<CsvRow> CsvReader::next() {
  while (at_.offset < text_.size()) {
    CsvRow row = read_row();
    const std::size_t blanks = row.leading_blanks();
    if (blanks == row.cells.size()) continue;
    if (blanks >= margin_)
      row.cells.erase(row.cells.begin(), row.cells.begin() + static_cast<std::ptrdiff_t>(margin_));
    return row;
  }
  return std::nullopt;
}

void CsvReader::skip_padding() {
  while (text_[at_.offset] == ' ' || (text_[at_.offset] == '\t' && delimiter_ != '\t')) ++at_.offset;
}

CsvRow CsvReader::read_row() {
  CsvRow row{.line = at_.line};
  for (;;) {
    if (row.cells.size() == limits::csv_columns)
      throw InputError(
          fmt::format("{}: a row may have {} cells at most", place(row.line), limits::csv_columns));
    skip_padding();
    std::optional<std::string> quoted = read_quoted_cell();
    remove_formula_guard(row.cells.emplace_back(normalised(quoted ? std::move(*quoted) : read_plain_cell())));
    skip_padding();
    if (at_line_end()) break;
    if (delimiter_ != ' ') ++at_.offset;
  }
  at_ = {at_.offset + 1, at_.line + 1};
  return row;
}

std::string CsvReader::read_plain_cell() {
  const std::size_t begin = at_.offset;
  const char other_end = delimiter_ == ' ' ? '\t' : delimiter_;
  while (!at_line_end() && text_[at_.offset] != delimiter_ && text_[at_.offset] != other_end) ++at_.offset;
  return std::string(trimmed(std::string_view(text_).substr(begin, at_.offset - begin)));
}

/// Takes nothing unless quotes enclose the whole cell: in `"Tower" chain` they are ordinary text.
std::optional<std::string> CsvReader::read_quoted_cell() {
  if (text_[at_.offset] != '"') return std::nullopt;
  const Position opening = at_;
  const auto never_closed = [&] { return InputError(place(opening.line) + ": a quote is never closed"); };
  std::string cell;
  for (;;) {
    const std::size_t quote = text_.find('"', at_.offset + 1);
    if (quote == std::string::npos) throw never_closed();
    cell.append(text_, at_.offset + 1, quote - at_.offset - 1);
    at_.offset = quote + 1;
    if (text_[at_.offset] != '"') break;
    cell += '"';
  }
  at_.line += static_cast<int>(std::ranges::count(cell, '\n'));
  if (delimiter_ != ' ') skip_padding();
  if (at_line_end() || text_[at_.offset] == delimiter_ || text_[at_.offset] == '\t') return cell;
  if (at_.line != opening.line) throw never_closed();
  at_ = opening;
  return std::nullopt;
}

}  // namespace holmgang

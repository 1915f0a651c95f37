#include "core/csv_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/cell_number.hpp"
#include "core/files.hpp"
#include "core/formula_guard.hpp"
#include "core/limits.hpp"
#include "core/plain_spaces.hpp"
#include "core/text.hpp"
#include "holmgang/core/error.hpp"

namespace holmgang {
namespace {

/// The line with each quoted stretch cut down to one letter.
std::string masking_quotes(std::string_view line) {
  std::string masked;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const std::size_t close = line[i] == '"' ? line.find('"', i + 1) : std::string_view::npos;
    masked += close == std::string_view::npos ? line[i] : 'q';
    if (close != std::string_view::npos) i = close;
  }
  return masked;
}

/// Tabs at the end of a line, or after another delimiter, are only padding.
bool has_separating_tab(std::string_view line) {
  char before = '\n';
  for (const char c : line.substr(0, line.find_last_not_of(" \t") + 1)) {
    if (c == '\t' && before != ',' && before != ';') return true;
    if (c != '\t' && c != ' ') before = c;
  }
  return false;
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

/// Commas come late because they may be decimal marks, and spaces last because names hold them.
std::optional<char> delimiter_suggested_by(std::string_view line) {
  if (has_separating_tab(line)) return '\t';
  if (line.find(';') != std::string_view::npos) return ';';
  if (line.find(',') != std::string_view::npos) return ends_in_numbers(line, 2) ? ' ' : ',';
  if (ends_in_numbers(line, 1)) return ' ';
  return std::nullopt;
}

/// The first lines vote. Titles stand above a table, so each line counts for more than the one before.
char detect_delimiter(std::string_view text) {
  constexpr int voters = 64;
  constexpr std::string_view candidates = ",\t; ";
  std::array<int, candidates.size()> votes{};
  for (int weight = 1; weight <= voters && !text.empty();) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(line.size() + 1);
    if (trimmed(line).empty()) continue;
    if (const auto vote = delimiter_suggested_by(masking_quotes(line)))
      votes[candidates.find(*vote)] += weight;
    ++weight;
  }
  return candidates[std::ranges::max_element(votes) - votes.begin()];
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
    : source_(std::move(source)), text_(with_place(source_, [&] { return decode_text(bytes); })) {
  if (!text_.ends_with('\n')) text_ += '\n';
  const std::string_view first_line = std::string_view(text_).substr(0, text_.find('\n'));
  const std::optional<char> declared = declared_delimiter(first_line);
  delimiter_ = declared ? *declared : detect_delimiter(text_);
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
    remove_formula_guard(
        row.cells.emplace_back(with_plain_spaces(quoted ? std::move(*quoted) : read_plain_cell())));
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

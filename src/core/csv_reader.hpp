#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace holmgang {

struct CsvRow {
  int line = 0;  ///< Where the row starts, counting from 1.
  std::vector<std::string> cells;

  std::size_t leading_blanks() const;
};

/// Reads CSV as people and spreadsheets save it: in any form that `decode_text` knows, with RFC 4180 quotes,
/// and separated by tabs, semicolons, commas or runs of spaces. A first line `sep=X` names the delimiter;
/// otherwise most rows have it. Titles and headers are rows like any other.
class CsvReader {
 public:
  /// `source` is the name that messages give. Throws InputError for what is not text.
  CsvReader(std::string_view bytes, std::string source);
  static CsvReader open(const std::filesystem::path& path);

  /// The next row with anything in it. Cells come `normalised`, and without padding, quotes, or the
  /// apostrophe that `csv_line` puts before a formula. Throws InputError for an open quote or too many cells.
  std::optional<CsvRow> next();
  void rewind() { at_ = start_; }
  /// For a table that does not start in the first column: from now on, rows that start with this many blank
  /// cells come without them.
  void set_margin(std::size_t cells) { margin_ = cells; }

  /// A space stands for runs of spaces.
  char delimiter() const { return delimiter_; }
  const std::string& source() const { return source_; }
  /// "file:line", for messages.
  std::string place(int line) const;

 private:
  struct Position {
    std::size_t offset = 0;
    int line = 1;
  };

  bool at_line_end() const { return text_[at_.offset] == '\n'; }
  void skip_padding();
  CsvRow read_row();
  std::string read_plain_cell();
  std::optional<std::string> read_quoted_cell();

  std::string source_;
  std::string text_;  ///< Ends with a line end.
  char delimiter_ = ',';
  std::size_t margin_ = 0;
  Position start_, at_;
};

}  // namespace holmgang

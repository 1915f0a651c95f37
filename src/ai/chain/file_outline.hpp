#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "core/csv_reader.hpp"

// Tells a chain file's titles, header and row names from its numbers, without judging the numbers.
namespace holmgang::ai {

struct RowOutline {
  int line = 0;
  std::size_t width = 0;   ///< In cells.
  std::size_t filled = 0;  ///< The same without the blank ones at the end.
  std::string first;
  bool starts_with_word = false;
  int words = 0, numbers = 0;      ///< Among the cells after the first.
  double sum = 0;                  ///< Of all its numbers.
  std::vector<std::string> cells;  ///< The filled ones, in rows early enough to be the header.
};

struct FileOutline {
  std::size_t rows_above = 0;  ///< Titles and the header.
  std::optional<RowOutline> header;
  std::vector<RowOutline> rows;  ///< Of the matrix; at least one.
  bool has_row_names = false;
};

/// Sets the reader's margin. Throws InputError if there are no rows of numbers, or far too many.
FileOutline outline_chain_file(CsvReader& reader);

/// Whether the names are 0, 1, 2, ... or 1, 2, 3, ...
bool merely_count(const std::vector<std::string>& names);

}  // namespace holmgang::ai

#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "core/csv_reader.hpp"

namespace holmgang::ai {

/// Where a chain's square matrix stands in a CSV file, and what its states are called.
struct ChainTable {
  std::vector<std::string> states;  ///< In the order of the columns.
  std::size_t first_row = 0;        ///< Titles and a header come before it.
  std::size_t first_column = 0;     ///< 1 if the rows start with names.
  std::vector<int> state_of_row;    ///< From the first row on.
};

/// The matrix runs from the first row of numbers to the end of the file. The row above it is its header if it
/// names the rows, or has a cell for each column. Sets the reader's margin, and keeps little of the file.
/// Throws InputError for a matrix that is ragged, not square or too large, and for names that do not agree.
ChainTable find_chain_table(CsvReader& reader);

}  // namespace holmgang::ai

#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace holmgang {

struct CellNumber {
  double value = 0;
  /// Half a unit of the last decimal written: 0.005 for both 0.33 and 33%. Whole numbers and fractions are
  /// taken as exact.
  double rounding = 0;
};

/// A number as a person or a spreadsheet writes it: 0.25, 0,25, 2.5E-1, 25%, 25 % or 1/4. A point or a comma
/// is always the decimal mark, never a thousands separator.
std::optional<CellNumber> cell_number(std::string_view text);

/// The message for a text that `cell_number` does not take.
std::string not_a_number(std::string_view text);

}  // namespace holmgang

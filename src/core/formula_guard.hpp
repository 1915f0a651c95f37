#pragma once

#include <string_view>

namespace holmgang {

/// Whether a spreadsheet would run the text as a formula. Text that only looks guarded counts too, or a
/// reader would take its own apostrophe away.
inline bool needs_formula_guard(std::string_view text) {
  const std::size_t first = text.find_first_not_of("' \t\r\n");
  return first != std::string_view::npos && first == text.find_first_of("=+-@");
}

}  // namespace holmgang

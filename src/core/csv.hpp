#pragma once

#include <span>
#include <string>

#include "holmgang/core/value.hpp"

namespace holmgang {

/// One line of CSV with its line end. Null is an empty cell, and lists and objects are JSON. Text that a
/// spreadsheet would run as a formula gets an apostrophe in front.
std::string csv_line(std::span<const Value> cells);

}  // namespace holmgang

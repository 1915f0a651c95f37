#pragma once

#include "holmgang/core/value.hpp"

namespace holmgang {

/// The text of a TOML file with its tables and types. Keys are in lower case, and in alphabetical order.
/// Throws InputError with the file, as `parse_toml_settings` does.
Value parse_toml_document(std::string_view text, const std::string& file);

}  // namespace holmgang

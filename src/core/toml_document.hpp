#pragma once

#include "holmgang/core/settings.hpp"

namespace holmgang {

/// The text of a TOML file with its tables and types. Keys are in lower case, and in alphabetical order.
/// Throws InputError with the file, as `parse_toml_settings` does.
Value parse_toml_document(std::string_view text, const std::string& file);

/// The settings of each `[[key]]` table, in a text that `parse_toml_settings` accepts. Empty unless `key` is
/// a list of tables.
std::vector<Settings> parse_toml_tables(std::string_view text, const std::string& file, std::string_view key);

}  // namespace holmgang

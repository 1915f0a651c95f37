#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace holmgang::ai {

/// A name as chains hold it: printable, normalised and without padding.
std::string state_name(std::string_view text);

/// Throws InputError for more states than a chain may have.
void check_state_count(std::size_t count);

/// Throws InputError for a name that is empty or used twice.
void check_state_names(std::span<const std::string> names);

/// The exact name, or else the only one that differs in letter case. Throws InputError with the nearest.
int find_state(std::span<const std::string> names, std::string_view name);

}  // namespace holmgang::ai

#pragma once

#include <set>
#include <string>
#include <string_view>

// What is left of a name when a course system has made a file's name of it.
namespace holmgang::league {

/// Its letters and digits alone, in lower case and without accents.
std::string name_key(std::string_view text);

/// The keys that a person's name may come as: with the last name first or last, and with letters outside
/// ASCII kept, spelled out as in Mueller, or dropped.
std::set<std::string> name_keys(std::string_view name);

}  // namespace holmgang::league

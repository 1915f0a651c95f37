#pragma once

#include "holmgang/core/value.hpp"

// How the files that a teacher opens are written and named.
namespace holmgang::league {

/// CSV that opens rightly in Excel, which takes UTF-8 for a code page unless it has a byte order mark.
std::string spreadsheet(const std::vector<Value::List>& rows);

/// As in "017-zoe-obrien". The number makes it distinct, and any file system or mail program takes it.
std::string numbered_name(std::int64_t number, const std::string& name);

}  // namespace holmgang::league

#pragma once

#include "league/league.hpp"

// A row for each student of a league.
namespace holmgang::cli {

/// On the terminal, or as JSON.
void print_grades(const league::League& opened, bool as_json);
void write_grades(const league::League& opened, const std::filesystem::path& file);

}  // namespace holmgang::cli

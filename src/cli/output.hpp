#pragma once

#include <cstdio>
#include <map>
#include <string>
#include <vector>

#include "engine/replay/spool.hpp"
#include "holmgang/core/value.hpp"

namespace holmgang::cli {

using Row = std::vector<Value>;

/// A value for a person: text without quotes or control codes, numbers to at most three decimals.
std::string display(const Value& value);
/// "1 turn", "2 turns".
std::string counted(std::int64_t count, std::string_view noun);
/// In terminal columns, of which an emoji or a Chinese character takes two, and an accent none.
std::size_t width_of(std::string_view text);

/// Aligned columns. Those that end in a number are aligned to the right.
void print_table(const std::vector<Row>& rows, std::string_view indent = "");
/// Indented, and without control codes.
void print_log(std::FILE* stream, std::string_view lines);
void print_warning(const std::string& message);
void print_note(const std::string& message);
/// The same JSON, with an escape for each character that is not printable.
std::string printable_json(std::string_view json);
void print_json(const Value& document);
/// A command that reads a database spools its output and prints it after closing the database, since a pager
/// that waits would otherwise hold up a running tournament.
void print_json(const Spool& document);
void print_written(const std::string& file, bool as_json);

/// The text with each blank, such as "@NAME@", replaced by its value.
std::string filled_in(std::string text, const std::map<std::string, std::string>& blanks);

}  // namespace holmgang::cli

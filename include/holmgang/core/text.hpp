#pragma once

#include <exception>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace holmgang {

std::string_view trimmed(std::string_view text);
/// Changes ASCII letters only.
std::string lower_case(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words);

/// Text that cannot command or rearrange a terminal: whatever `is_printable` refuses becomes '?'.
std::string printable(std::string_view text);
/// As `printable`, for a line that a program wrote: a tab is a space, and a last carriage return is dropped.
std::string printable_line(std::string_view line);
/// A user's text for a message: printable, cut short if long, in single quotes.
std::string in_quotes(std::string_view text);

/// Its message, or for a `std::bad_alloc` "out of memory".
const char* cause_of(const std::exception& error);

/// A finite decimal number that fills the whole text.
std::optional<double> parse_number(std::string_view text);

}  // namespace holmgang

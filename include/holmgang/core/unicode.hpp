#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace holmgang {

/// The text of a file as UTF-8 with LF line ends. A file with a BOM is UTF-8 or UTF-16, as that says. One
/// without is UTF-8, or else Windows-1252. Throws InputError for what is none of these.
std::string decode_text(std::string_view bytes);

struct Character {
  std::int32_t code = -1;  ///< It stays so for a stray byte.
  std::string_view bytes;
};

/// Removes the first character of a text that is not empty.
Character take_character(std::string_view& text);

/// False for stray bytes, control codes, line separators, and the marks that set the direction of text.
bool is_printable(std::int32_t code);

/// Valid UTF-8 in which each control code and each stray byte is '?'. Stored names have this form, so it may
/// never change. To show a text, use `printable`.
std::string without_controls(std::string_view text);

/// One spelling for names that look alike: accents are composed (NFC), and no-break spaces are spaces.
std::string normalised(std::string name);

/// The name as `names` spell it, or else as it was typed.
std::string spelling_among(std::span<const std::string> names, const std::string& typed);

/// Throws InputError if nothing of the name would be seen, or if it hides a character by which it could pass
/// for another name. The joiners and marks of direction that scripts and emoji need are allowed.
void check_visible_name(std::string_view name);

}  // namespace holmgang

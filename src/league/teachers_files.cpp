#include "league/teachers_files.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/csv.hpp"
#include "holmgang/core/text.hpp"
#include "league/intake/name_keys.hpp"

namespace holmgang::league {

std::string spreadsheet(const std::vector<Value::List>& rows) {
  std::string text;
  for (const Value::List& row : rows) text += csv_line(row);
  const bool is_ascii =
      std::ranges::all_of(text, [](char byte) { return static_cast<unsigned char>(byte) < 0x80; });
  return is_ascii ? text : "\xef\xbb\xbf" + text;
}

std::string numbered_name(std::int64_t number, const std::string& name) {
  constexpr std::size_t longest = 48;
  std::string stem = fmt::format("{:03}", number);
  for (const std::string_view word : split(name, ' ')) {
    std::string letters = name_key(word);
    std::erase_if(letters, [](unsigned char c) { return c >= 0x80; });
    if (!letters.empty() && stem.size() + letters.size() < longest) stem += "-" + letters;
  }
  return stem;
}

}  // namespace holmgang::league

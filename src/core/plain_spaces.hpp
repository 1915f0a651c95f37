#pragma once

#include <string>
#include <string_view>

namespace holmgang {

/// No-break spaces come with text from web pages, and would make two names of one. They become spaces.
inline std::string with_plain_spaces(std::string text) {
  constexpr std::string_view no_break = "\u00a0";
  if (text.find(no_break) == std::string::npos) return text;
  std::string plain;
  for (std::string_view rest = text; !rest.empty();) {
    const bool found = rest.starts_with(no_break);
    plain += found ? ' ' : rest.front();
    rest.remove_prefix(found ? no_break.size() : 1);
  }
  return plain;
}

}  // namespace holmgang

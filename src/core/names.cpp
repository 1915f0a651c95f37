#include "core/names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <boost/locale/utf.hpp>

#include "holmgang/core/error.hpp"

namespace holmgang {
namespace {

struct CodeRange {
  std::uint32_t first, last;
};

/// Zero-width spaces, word joiners and the soft hyphen.
constexpr std::array<CodeRange, 5> hidden_codes{
    {{0xad, 0xad}, {0x180e, 0x180e}, {0x200b, 0x200b}, {0x2060, 0x2064}, {0xfeff, 0xfeff}}};
/// Spaces, fillers, joiners, selectors and marks of direction.
constexpr std::array<CodeRange, 17> inkless_codes{{{0, 0x20},
                                                   {0xa0, 0xa0},
                                                   {0x34f, 0x34f},
                                                   {0x61c, 0x61c},
                                                   {0x115f, 0x1160},
                                                   {0x1680, 0x1680},
                                                   {0x17b4, 0x17b5},
                                                   {0x180b, 0x180f},
                                                   {0x2000, 0x200f},
                                                   {0x2028, 0x202f},
                                                   {0x205f, 0x206f},
                                                   {0x2800, 0x2800},
                                                   {0x3000, 0x3000},
                                                   {0x3164, 0x3164},
                                                   {0xfe00, 0xfe0f},
                                                   {0xffa0, 0xffa0},
                                                   {0xe0000, 0xe0fff}}};

bool is_code_among(std::uint32_t code, const auto& ranges) {
  return std::ranges::any_of(ranges,
                             [&](CodeRange range) { return code >= range.first && code <= range.last; });
}

}  // namespace

void check_visible_name(std::string_view name) {
  bool seen = false;
  for (const auto* at = name.begin(); at != name.end();) {
    const std::uint32_t code = boost::locale::utf::utf_traits<char>::decode(at, name.end());
    if (is_code_among(code, hidden_codes))
      throw InputError(fmt::format("the name holds the invisible character U+{:04X}", code));
    seen = seen || !is_code_among(code, inkless_codes);
  }
  if (!seen) throw InputError("the name has no visible character");
}

}  // namespace holmgang

#include "league/intake/name_keys.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <map>
#include <vector>

#include "holmgang/core/text.hpp"
#include "holmgang/core/unicode.hpp"

namespace holmgang::league {
namespace {

using Respellings = std::map<std::int32_t, std::string_view>;

std::string key_with(std::string_view text, const Respellings& respellings) {
  // Unicode does not take these apart into a letter and an accent.
  static const Respellings whole_letters{{U'ø', "o"}, {U'ł', "l"},  {U'đ', "d"},  {U'ð', "d"},
                                         {U'ı', "i"}, {U'æ', "ae"}, {U'œ', "oe"}, {U'þ', "th"}};
  constexpr int flags = UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD;
  const auto folding = static_cast<utf8proc_option_t>(flags);  // NOLINT(*EnumCastOutOfRange)
  std::string key;
  const auto add = [&](std::int32_t code) {
    const utf8proc_category_t category = utf8proc_category(code);
    // In the scripts of India and East Asia, marks are vowels or make other letters.
    const bool is_accent = code >= 0x300 && code < 0x370;
    if (is_accent || category < UTF8PROC_CATEGORY_LU || category > UTF8PROC_CATEGORY_NO) return;
    std::array<utf8proc_uint8_t, 4> bytes{};
    key.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(code, bytes.data()));
  };
  while (!text.empty()) {
    const std::int32_t code = utf8proc_tolower(std::max(take_character(text).code, 0));
    if (respellings.contains(code) || whole_letters.contains(code)) {
      key += (respellings.contains(code) ? respellings : whole_letters).at(code);
      continue;
    }
    std::array<std::int32_t, 32> parts{};  // The longest decomposition has 18.
    const auto count = utf8proc_decompose_char(code, parts.data(), std::ssize(parts), folding, nullptr);
    std::for_each_n(parts.begin(), std::max<std::ptrdiff_t>(count, 0), add);
  }
  return key;
}

std::string spelled_out_key(std::string_view text) {
  static const Respellings spelled_out{{U'ä', "ae"}, {U'ö', "oe"}, {U'ü', "ue"}, {U'ø', "oe"}, {U'å', "aa"}};
  return key_with(text, spelled_out);
}

std::string ascii_key(std::string_view text) {
  std::string ascii(text);
  std::erase_if(ascii, [](unsigned char byte) { return byte >= 0x80; });
  return name_key(ascii);
}

}  // namespace

std::string name_key(std::string_view text) { return key_with(text, {}); }

std::set<std::string> name_keys(std::string_view name) {
  std::vector<std::string_view> words = split(name, name.find(',') == std::string_view::npos ? ' ' : ',');
  std::erase_if(words, [](std::string_view word) { return name_key(word).empty(); });
  std::set<std::string> keys;
  for (const auto key_of : {name_key, spelled_out_key, ascii_key}) {
    std::vector<std::string> parts(words.size());
    std::ranges::transform(words, parts.begin(), key_of);
    if (std::ranges::count(parts, "") > 0) continue;  // Half a name is nobody's.
    std::string key;
    for (const std::string& part : parts) key += part;
    for (const std::string& part : parts) {
      std::ranges::rotate(key, key.begin() + std::ssize(part));
      keys.insert(key);
    }
  }
  return keys;
}

}  // namespace holmgang::league

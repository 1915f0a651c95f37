#include "holmgang/core/unicode.hpp"

#include <fmt/core.h>
#include <iconv.h>
#include <utf8proc.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <memory>
#include <system_error>

#include "core/encodings.hpp"
#include "holmgang/core/error.hpp"

namespace holmgang {
namespace {

const utf8proc_uint8_t* octets_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
}

const char* encoding_of(std::string_view bytes) {
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) return "UTF-16";
  return bytes.starts_with("\ufeff") || is_utf8(bytes) ? "UTF-8" : "WINDOWS-1252";
}

bool is_control(std::int32_t code) {
  return code < 0 || utf8proc_category(code) == UTF8PROC_CATEGORY_CC || code == 0xfffe || code == 0xffff;
}

bool is_unseen_format(const utf8proc_property_t& character) {
  return character.category == UTF8PROC_CATEGORY_CF && character.ignorable != 0;
}

}  // namespace

bool is_utf8(std::string_view bytes) {
  return is_ascii(bytes) ||
         utf8proc_decompose(octets_of(bytes), std::ssize(bytes), nullptr, 0, UTF8PROC_STABLE) >= 0;
}

std::string to_utf8(std::string_view bytes, const char* encoding) {
  iconv_t opened = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(opened) == -1)
    throw std::system_error(errno, std::generic_category(), fmt::format("cannot read {}", encoding));
  const std::unique_ptr<void, decltype(&iconv_close)> converter(opened, iconv_close);
  std::string text, block(std::size_t{1} << 16U, '\0');
  text.reserve(bytes.size() + 1);  // A reader may add a last line end.
  char* in = const_cast<char*>(bytes.data());
  for (std::size_t left = bytes.size(); left > 0;) {
    char* out = block.data();
    std::size_t room = block.size();
    if (iconv(converter.get(), &in, &left, &out, &room) == SIZE_MAX && errno != E2BIG)
      throw InputError("this is not text in UTF-8, UTF-16 or Windows-1252; save it as UTF-8");
    text.append(block.data(), out);
  }
  return text;
}

std::string decode_text(std::string_view bytes) {
  for (const std::string_view gzip_zstd_xz_bzip2 : {"\x1f\x8b", "(\xb5/\xfd", "\3757zXZ", "BZh91AY"}) {
    if (bytes.starts_with(gzip_zstd_xz_bzip2)) throw InputError("this file is compressed; unpack it first");
  }
  std::string text = to_utf8(bytes, encoding_of(bytes));
  if (text.find('\0') != std::string::npos)
    throw InputError("this is not a text file, or it is UTF-16 without a BOM; save it as UTF-8");
  std::size_t kept = 0;
  for (std::size_t i = text.starts_with("\ufeff") ? 3 : 0; i < text.size(); ++i) {
    if (text[i] != '\r' || text[i + 1] != '\n') text[kept++] = text[i] == '\r' ? '\n' : text[i];
  }
  text.resize(kept);
  return text;
}

Character take_character(std::string_view& text) {
  std::int32_t code = -1;
  const utf8proc_ssize_t length = utf8proc_iterate(octets_of(text), std::ssize(text), &code);
  const std::string_view bytes = text.substr(0, length > 0 ? length : 1);
  text.remove_prefix(bytes.size());
  return {code, bytes};
}

bool is_printable(std::int32_t code) {
  const utf8proc_property_t& character = *utf8proc_get_property(code);
  const bool ends_line =
      character.category == UTF8PROC_CATEGORY_ZL || character.category == UTF8PROC_CATEGORY_ZP;
  const bool sets_direction = is_unseen_format(character) && character.bidi_class != UTF8PROC_BIDI_CLASS_BN;
  return !is_control(code) && !ends_line && !sets_direction;
}

std::string without_controls(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const auto [code, bytes] = take_character(text);
    result += is_control(code) ? "?" : bytes;
  }
  return result;
}

std::string normalised(std::string name) {
  // Sorting a run of accents takes quadratic time, and a text this long is no name.
  if (name.size() > 1024 || is_ascii(name)) return name;
  const auto plain_space = [](std::int32_t code, void* /*data*/) { return code == 0xa0 ? 0x20 : code; };
  utf8proc_uint8_t* mapped = nullptr;
  const utf8proc_ssize_t size =
      utf8proc_map_custom(octets_of(name), std::ssize(name), &mapped, UTF8PROC_COMPOSE, plain_space, nullptr);
  const std::unique_ptr<void, decltype(&std::free)> owner(mapped, std::free);
  return size < 0 ? name : std::string(mapped, mapped + size);
}

std::string spelling_among(std::span<const std::string> names, const std::string& typed) {
  const auto alike = std::ranges::find(names, normalised(typed), normalised);
  return alike == names.end() || std::ranges::count(names, typed) > 0 ? typed : *alike;
}

void check_visible_name(std::string_view name) {
  constexpr std::int32_t blank_braille = 0x2800;
  bool seen = false;
  while (!name.empty()) {
    const std::int32_t code = take_character(name).code;
    const utf8proc_property_t& character = *utf8proc_get_property(code);
    // Joiners and the tags of flags are part of the character before them. These stand alone.
    if (is_unseen_format(character) && is_printable(code) &&
        character.boundclass == UTF8PROC_BOUNDCLASS_CONTROL)
      throw InputError(fmt::format("the name holds the invisible character U+{:04X}", code));
    const bool is_blank = character.category == UTF8PROC_CATEGORY_ZS || code == blank_braille;
    seen = seen || code < 0 || (is_printable(code) && character.ignorable == 0 && !is_blank);
  }
  if (!seen) throw InputError("the name has no visible character");
}

}  // namespace holmgang

#include "core/text.hpp"

#include <boost/locale/encoding_utf.hpp>
#include <charconv>
#include <cmath>
#include <new>

#include "holmgang/core/error.hpp"

namespace holmgang {
namespace {

std::string from_utf16(std::string_view bytes, bool big_endian) {
  if (bytes.size() % 2 != 0) throw InputError("the UTF-16 text is cut short");
  std::u16string units;
  for (std::size_t i = 0; i < bytes.size(); i += 2) {
    const unsigned first = static_cast<unsigned char>(bytes[i]);
    const unsigned second = static_cast<unsigned char>(bytes[i + 1]);
    units.push_back(static_cast<char16_t>(big_endian ? first << 8U | second : second << 8U | first));
  }
  try {
    return boost::locale::conv::utf_to_utf<char>(units, boost::locale::conv::stop);
  } catch (const boost::locale::conv::conversion_error&) {
    throw InputError("the UTF-16 text is damaged");
  }
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  const std::size_t first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

std::string printable(std::string_view text) {
  using Utf8 = boost::locale::utf::utf_traits<char>;
  std::string result;
  for (const auto* at = text.begin(); at != text.end();) {
    const auto* const start = at;
    const auto code = Utf8::decode(at, text.end());
    const bool stray = code == boost::locale::utf::illegal || code == boost::locale::utf::incomplete;
    const bool control = code < 0x20 || (code >= 0x7f && code < 0xa0) || code == 0xfffe || code == 0xffff;
    if (stray) at = start + 1;
    result += stray || control ? std::string_view("?") : std::string_view(start, at);
  }
  return result;
}

std::string printable_line(std::string_view line) {
  std::string spaced(line.ends_with('\r') ? line.substr(0, line.size() - 1) : line);
  std::ranges::replace(spaced, '\t', ' ');
  return printable(spaced);
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t longest = 80;
  return "'" + printable(text.substr(0, longest)) + (text.size() > longest ? "...'" : "'");
}

const char* cause_of(const std::exception& error) {
  return dynamic_cast<const std::bad_alloc*>(&error) != nullptr ? "out of memory" : error.what();
}

std::optional<double> parse_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc() || end != text.end() || !std::isfinite(number)) return std::nullopt;
  return number;
}

std::string decode_text(std::string_view bytes) {
  // Without a BOM, UTF-16 shows in the zero byte of its first letter.
  const bool big_endian = bytes.starts_with("\xfe\xff") || (bytes.size() >= 2 && bytes[0] == 0);
  const bool little_endian = bytes.starts_with("\xff\xfe") || (bytes.size() >= 2 && bytes[1] == 0);
  const std::string converted = big_endian || little_endian ? from_utf16(bytes, big_endian) : "";
  const std::string_view utf8 = big_endian || little_endian ? converted : bytes;

  std::string text;
  text.reserve(utf8.size() + 1);  // A reader may add a last line end.
  for (std::size_t i = utf8.starts_with("\xef\xbb\xbf") ? 3 : 0; i < utf8.size(); ++i) {
    if (utf8[i] == 0) throw InputError("this is not a text file");
    if (utf8[i] == '\r' && i + 1 < utf8.size() && utf8[i + 1] == '\n') continue;
    text += utf8[i] == '\r' ? '\n' : utf8[i];
  }
  return text;
}

}  // namespace holmgang

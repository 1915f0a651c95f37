#include "league/kits/outline.hpp"

#include <algorithm>
#include <cctype>

namespace holmgang::league {
namespace {

bool is_word_character(unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '$' || c >= 0x80; }

/// With its opening and its closing, or to the end if it has none.
std::size_t length_of_span(std::string_view source, std::size_t opening, std::string_view closing) {
  const std::size_t end = source.find(closing, opening);
  return end == std::string_view::npos ? source.size() : end + closing.size();
}

/// Of a comment, a string of several lines, or a space. Zero at a token.
std::size_t length_of_gap(std::string_view source, bool has_hash_comments) {
  if (source.starts_with(has_hash_comments ? "#" : "//")) return length_of_span(source, 1, "\n");
  if (!has_hash_comments && source.starts_with("/*")) return length_of_span(source, 2, "*/");
  if (source.starts_with(R"(""")") || source.starts_with("'''"))
    return length_of_span(source, 3, source.substr(0, 3));
  return std::isspace(static_cast<unsigned char>(source.front())) != 0 ? 1 : 0;
}

std::size_t length_of_token(std::string_view source) {
  const char first = source.front();
  if (first != '"' && first != '\'')
    return std::max<std::size_t>(1, std::ranges::find_if_not(source, is_word_character) - source.begin());
  for (std::size_t i = 1; i < source.size(); ++i) {
    if (source[i] == '\n') return i;
    if (source[i] == first && source[i - 1] != '\\') return i + 1;
  }
  return source.size();
}

std::string as_tokens(std::string_view phrase) {
  std::string tokens = "\n" + std::string(phrase) + "\n";
  std::ranges::replace(tokens, ' ', '\n');
  return tokens;
}

}  // namespace

Outline::Outline(std::string_view source, bool has_hash_comments) {
  while (!source.empty()) {
    const std::size_t gap = length_of_gap(source, has_hash_comments);
    const std::size_t length = gap > 0 ? gap : length_of_token(source);
    if (gap == 0) tokens_.append(source.substr(0, length)) += '\n';
    source.remove_prefix(length);
  }
}

bool Outline::has(std::string_view phrase) const {
  return tokens_.find(as_tokens(phrase)) != std::string::npos;
}

std::vector<std::vector<std::string>> Outline::after(std::string_view phrase, std::string_view last) const {
  constexpr std::size_t most_places = 1000;
  const std::size_t most_tokens = last.empty() ? 1 : 32;
  const std::string wanted = as_tokens(phrase);
  std::vector<std::vector<std::string>> places;
  for (std::size_t at = tokens_.find(wanted); at != std::string::npos && places.size() < most_places;
       at = tokens_.find(wanted, at + 1)) {
    std::vector<std::string>& tokens = places.emplace_back();
    for (std::size_t start = at + wanted.size(); start < tokens_.size() && tokens.size() < most_tokens;) {
      const std::string token = tokens_.substr(start, tokens_.find('\n', start) - start);
      if (token == last) break;
      tokens.push_back(token);
      start += token.size() + 1;
    }
  }
  return places;
}

std::vector<std::string> Outline::next_to(std::string_view phrase) const {
  std::vector<std::string> next;
  for (const std::vector<std::string>& tokens : after(phrase))
    next.insert(next.end(), tokens.begin(), tokens.end());
  return next;
}

}  // namespace holmgang::league

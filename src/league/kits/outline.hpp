#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace holmgang::league {

/// Source code without its comments and layout, to look for phrases in. It need not compile.
class Outline {
 public:
  /// `has_hash_comments` is for Python and TOML. The others have the comments of C++.
  Outline(std::string_view source, bool has_hash_comments);

  /// A phrase is whole tokens with a space between each two, as in "static void main (". A token is a word, a
  /// string with its quotes, or one other character.
  bool has(std::string_view phrase) const;
  /// For each of its first 1000 places, at most 32 tokens after it, up to the token `last`. Without that,
  /// one.
  std::vector<std::vector<std::string>> after(std::string_view phrase, std::string_view last = "") const;
  /// The tokens that follow it.
  std::vector<std::string> next_to(std::string_view phrase) const;

 private:
  std::string tokens_ = "\n";  ///< Each ends in a line break.
};

}  // namespace holmgang::league

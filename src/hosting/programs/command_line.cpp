#include "hosting/programs/command_line.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

#include "holmgang/core/error.hpp"
#include "holmgang/core/text.hpp"

namespace holmgang {
namespace {

bool is_among(char c, std::string_view characters) { return characters.find(c) != std::string_view::npos; }

/// Whether the shell would expand or escape something here, within this quote or none.
bool is_special(char c, char quote) {
  return quote != '\'' && is_among(c, quote == 0 ? "\\$`*?[~{!" : "\\$`");
}

/// The first word from each start that is neither `exec` nor an assignment.
std::vector<std::string> programs_among(const std::vector<std::string>& words,
                                        const std::vector<std::size_t>& starts) {
  std::vector<std::string> programs;
  for (std::size_t start : starts) {
    while (start < words.size() && (words[start] == "exec" || words[start].find('=') != std::string::npos))
      ++start;
    if (start < words.size()) programs.push_back(words[start]);
  }
  return programs;
}

}  // namespace

CommandLine::CommandLine(std::string_view line) {
  bool in_word = false;
  char quote = 0;
  std::vector<std::size_t> starts{0};
  for (std::size_t i = 0; i < line.size(); ++i) {
    char c = line[i];
    if (quote == 0 && is_among(c, "\n;&|(")) starts.push_back(words.size());
    if (quote == 0 && is_among(c, " \t\n;&|<>()")) {
      plain = plain && is_among(c, " \t");
      in_word = false;
      continue;
    }
    if (quote == 0 && c == '#' && !in_word) {
      i = std::min(line.find('\n', i), line.size());
      plain = false;
      continue;
    }
    if (!std::exchange(in_word, true)) words.emplace_back();
    if (quote == 0 ? is_among(c, "'\"") : c == quote) {
      quote = quote == 0 ? c : '\0';
      continue;
    }
    // An escaped quote is how `shell_quoted` writes one.
    if (is_special(c, quote) && (quote != 0 || line.substr(i, 2) != "\\'")) plain = false;
    if (c == '\\' && is_special(c, quote) && i + 1 < line.size()) c = line[++i];
    words.back() += c;
  }
  if (quote != 0) throw InputError("a quote is not closed in " + in_quotes(line));
  programs = programs_among(words, starts);
  plain = plain && !words.empty() && words.front().find('=') == std::string::npos;
}

std::string option_value(const std::string& word) {
  return word.substr(word.starts_with('-') ? word.find('=') + 1 : 0);
}

std::string shell_quoted(std::string_view word) {
  const auto is_safe = [](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || is_among(c, "/._-+");
  };
  if (!word.empty() && std::ranges::all_of(word, is_safe)) return std::string(word);
  std::string text = "'";
  for (const char c : word) text += c == '\'' ? "'\\''" : std::string(1, c);
  return text + "'";
}

}  // namespace holmgang

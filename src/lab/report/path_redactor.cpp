#include "lab/report/path_redactor.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "hosting/programs/command_line.hpp"

namespace holmgang::lab {
namespace {

bool starts_absolute_path(std::string_view text, std::size_t at) {
  if (at == 0) return text.starts_with('/') || text.starts_with("...");
  return text[at] == '/' && std::string_view(" =:,'\"<>;&|(").find(text[at - 1]) != std::string_view::npos;
}

/// Outside the shell a path may hold spaces, so it is taken to reach up to the next.
std::size_t end_of_path(std::string_view text, std::size_t start, bool is_for_shell) {
  if (is_for_shell && start > 0 && (text[start - 1] == '"' || text[start - 1] == '\''))
    return std::min(text.find(text[start - 1], start), text.size());
  std::size_t end = start + 1;
  while (end < text.size() && !starts_absolute_path(text, end) &&
         (!is_for_shell || text[end] != ' ' || text[end - 1] == '\\'))
    ++end;
  return end;
}

}  // namespace

PathRedactor::PathRedactor(const std::filesystem::path& home)
    : home_((std::filesystem::absolute(home) / "").lexically_normal().string()) {}

std::string PathRedactor::redact(std::string_view text, bool is_for_shell) const {
  std::string kept;
  for (std::size_t at = 0; at < text.size();) {
    if (!starts_absolute_path(text, at)) {
      kept += text[at++];
    } else if (home_ != "/" && text.substr(at).starts_with(home_)) {
      at += home_.size();
    } else {
      const std::string_view path = text.substr(at, end_of_path(text, at, is_for_shell) - at);
      // A folder's name may end in a slash.
      const std::size_t slash = path.substr(0, path.size() - 1).rfind('/');
      kept += slash == std::string_view::npos || slash == 0 ? std::string(path)
                                                            : "..." + std::string(path.substr(slash));
      at += path.size();
    }
  }
  return kept;
}

std::string PathRedactor::argument(std::string_view text) const {
  return redact(text, text.find("cmd:") != std::string_view::npos);
}

std::string PathRedactor::command(const std::string& line) const {
  std::vector<std::string> words = CommandLine(line).words;
  if (std::ranges::all_of(words, [&](const std::string& word) { return argument(word) == word; }))
    return line;
  for (std::string& word : words) word = shell_quoted(argument(word));
  return fmt::format("{}", fmt::join(words, " "));
}

Value PathRedactor::settings(const Value& object) const {
  Value::Object members = object.object();
  for (Value::Member& member : members) {
    if (const auto* text = member.value.get<std::string>()) member.value = argument(*text);
  }
  return members;
}

}  // namespace holmgang::lab

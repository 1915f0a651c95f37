#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cctype>
#include <charconv>

#include "hosting/programs/environment.hpp"
#include "league/kits/kit.hpp"
#include "league/kits/main_file.hpp"

namespace holmgang::league {
namespace {

bool is_within_a_name(unsigned char c) {
  return std::isalnum(c) != 0 || c >= 0x80 ||
         std::string_view("_-./").find(static_cast<char>(c)) != std::string::npos;
}

/// Of the absolute path that starts at `start`, or zero. In quotes it may have spaces.
std::size_t length_of_path(std::string_view text, std::size_t start) {
  const std::string_view before = text.substr(0, start);
  const char last = start == 0 ? ' ' : before.back();
  const bool is_flag = before.ends_with(" -I") || before.ends_with(" -L");
  if (text[start] != '/' || (is_within_a_name(last) && !is_flag)) return 0;
  constexpr std::size_t longest = 4096;
  std::string_view path = text.substr(start, longest);
  path = path.substr(0, path.find_first_of(last == '"' || last == '\'' ? "\"'\n" : "\"'\n \t:,;()[]<>"));
  // Not a division, a comment, or what follows the scheme of a URL.
  return path.starts_with("//") || path.find('/', 1) == std::string::npos ? 0 : path.size();
}

/// A place in a message that names one of the student's lines.
struct LineMention {
  SourceLine source;
  FileKind kind;
  std::size_t at;
  std::string_view rest;  ///< The start of what follows, on the same line.
};

void find_mentions(std::string_view text, const std::string& path, std::vector<LineMention>& mentions) {
  const FileKind kind = kind_of_file(path);
  if (kind == FileKind::other || kind == FileKind::model) return;
  // The JVM leaves out the folder.
  const std::string name = kind == FileKind::java ? path.substr(path.rfind('/') + 1) : path;
  for (std::size_t at = text.find(name); at != std::string::npos; at = text.find(name, at + 1)) {
    std::string_view before = text.substr(0, at), rest = text.substr(at + name.size(), 80);
    if (const std::string_view folder(path.data(), path.size() - name.size()); before.ends_with(folder))
      before.remove_suffix(folder.size());
    if (before.ends_with("./")) before.remove_suffix(2);
    const std::string_view joint = kind == FileKind::python ? R"(", line )" : ":";
    if ((!before.empty() && is_within_a_name(before.back())) || !rest.starts_with(joint)) continue;
    int line = 0;
    std::from_chars(rest.data() + joint.size(), rest.data() + rest.size(), line);
    if (line > 0) mentions.push_back({{path, line}, kind, at, rest.substr(0, rest.find('\n'))});
  }
}

}  // namespace

std::string without_server_paths(std::string_view text, const std::filesystem::path& folder) {
  std::string own = boost::algorithm::replace_all_copy(std::string(text), "file:///", "/");
  for (const std::filesystem::path& top : {real_path(folder), whole_path(folder)}) {
    boost::algorithm::replace_all(own, top.string() + "/", "");
    boost::algorithm::replace_all(own, top.string(), ".");
  }
  std::string shown;
  for (std::size_t at = 0; at < own.size();) {
    const std::string_view path = std::string_view(own).substr(at, length_of_path(own, at));
    path.empty() ? shown += own[at] : shown.append("...").append(path.substr(path.rfind('/')));
    at += std::max<std::size_t>(path.size(), 1);
  }
  return shown;
}

std::optional<SourceLine> locate_error(std::string_view text, const Files& agent) {
  std::vector<LineMention> mentions;
  for (const auto& [path, bytes] : agent) find_mentions(text, path, mentions);
  if (mentions.empty()) return std::nullopt;
  std::ranges::sort(mentions, {}, &LineMention::at);
  const auto narrow = [&](const auto& passes) {
    if (std::ranges::any_of(mentions, passes)) std::erase_if(mentions, std::not_fn(passes));
  };
  const auto narrow_to_last = [&](std::string_view opening) {
    const std::size_t start = text.rfind(opening);
    narrow([&](const LineMention& mention) { return mention.at > start; });
    return start != std::string::npos;
  };
  if (mentions.back().kind == FileKind::python)
    return (narrow_to_last("most recent call first") ? mentions.front() : mentions.back()).source;

  // Compilers also warn. An error within a template of theirs is "required from" the student's line.
  for (const std::string_view words : {" error:", "required from"})
    narrow([&](const LineMention& mention) { return mention.rest.find(words) != std::string::npos; });
  narrow_to_last("Exception in thread ");
  narrow_to_last("Caused by: ");
  // The Java starter's own classes throw for their caller's mistakes.
  narrow([](const LineMention& mention) {
    const std::string name = std::filesystem::path(mention.source.file).filename();
    return name == "Bot.java" || files_below(starter_files(), "any/java/" + name).empty();
  });
  return mentions.front().source;
}

}  // namespace holmgang::league

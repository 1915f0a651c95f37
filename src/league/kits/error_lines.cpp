#include <algorithm>
#include <cctype>
#include <charconv>
#include <ranges>

#include "holmgang/core/text.hpp"
#include "holmgang/core/unicode.hpp"
#include "league/kits/kit.hpp"
#include "league/kits/main_file.hpp"
#include "server/http/exchange.hpp"

namespace holmgang::league {
namespace {

bool is_within_a_name(unsigned char c) {
  return std::isalnum(c) != 0 || c >= 0x80 ||
         std::string_view("_-./").find(static_cast<char>(c)) != std::string::npos;
}

bool starts_a_path(std::string_view text, std::size_t at) {
  const std::string_view before = text.substr(0, at);
  return text[at] == '/' &&
         (at == 0 || !is_within_a_name(before.back()) || before.ends_with(" -I") || before.ends_with(" -L"));
}

/// The absolute path that starts here, if any. In quotes it may have spaces.
std::string_view path_at(std::string_view text, std::size_t at) {
  constexpr std::size_t longest = 4096;
  if (!starts_a_path(text, at)) return {};
  const bool is_quoted = at > 0 && (text[at - 1] == '"' || text[at - 1] == '\'');
  const std::string_view rest = text.substr(at, longest);
  return rest.substr(0, rest.find_first_of(is_quoted ? "\"'\n" : "\"'\n \t:,;()[]<>"));
}

/// Node names a module by its URL.
std::string with_urls_as_paths(std::string_view text) {
  constexpr std::string_view scheme = "file://";
  std::string plain;
  for (std::size_t at = text.find(scheme); at != std::string_view::npos; at = text.find(scheme)) {
    const std::size_t start = at + scheme.size();
    const std::string_view path = text.substr(start, text.find_first_of(" \n:", start) - start);
    plain.append(text.substr(0, at))
        .append(printable(server::percent_decoded(path).value_or(std::string(path))));
    text.remove_prefix(start + path.size());
  }
  return plain.append(text);
}

/// Whether it is the line in which a compiler, Node, the JVM or the C++ runtime says what is wrong.
bool states_a_cause(std::string_view line) {
  const std::string_view name = line.substr(0, line.find_first_of(": "));
  return name.ends_with("Error") || line.starts_with("Exception in thread ") ||
         line.starts_with("  what():") || line.starts_with("error: ") ||
         line.find(" error: ") != std::string_view::npos ||
         line.find("undefined reference") != std::string_view::npos;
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
  const std::string whole = with_urls_as_paths(text);
  const std::string top = folder.string(), within = top + "/";
  std::string shown;
  for (std::size_t at = 0; at < whole.size();) {
    const std::string_view path = path_at(whole, at);
    if (path == top) {
      shown += '.';
    } else if (path.starts_with(within)) {
      shown += path.substr(within.size());
    } else if (path.find('/', 1) == std::string::npos || path.starts_with("//")) {
      // No path, a division, a comment, or what follows the scheme of a URL.
      shown += path.empty() ? std::string_view(&whole[at], 1) : path;
    } else {
      shown.append("...").append(path.substr(path.rfind('/')));
    }
    at += std::max<std::size_t>(path.size(), 1);
  }
  return shown;
}

std::string_view cause_in(std::string_view output) {
  const std::vector<std::string_view> lines = split(output, '\n');
  // Python's follows the last frame, and may have any name.
  const auto is_frame = [](std::string_view line) { return line.starts_with("  File \""); };
  const auto is_unindented = [](std::string_view line) { return !line.starts_with(' '); };
  const auto after_frames = std::ranges::find_if(std::views::reverse(lines), is_frame).base();
  const auto cause = after_frames == lines.begin()
                         ? std::ranges::find_if(lines, states_a_cause)
                         : std::ranges::find_if(after_frames, lines.end(), is_unindented);
  return cause == lines.end() ? "" : trimmed(*cause);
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

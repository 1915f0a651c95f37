#include "cli/output.hpp"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "holmgang/core/text.hpp"
#include "holmgang/core/unicode.hpp"

namespace holmgang::cli {

std::string display(const Value& value) {
  if (value.is_null()) return "";
  if (const auto* text = value.get<std::string>()) return printable(*text);
  if (const auto* real = value.get<double>()) return to_json(std::round(*real * 1000) / 1000 + 0.0);
  return printable(to_json(value));
}

std::string counted(std::int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::size_t width_of(std::string_view text) {
  constexpr std::int32_t emoji_style = 0xfe0f;
  std::size_t width = 0;
  int cluster = 0;  // The width of what is drawn as one sign, such as a syllable, a flag or a family.
  for (std::int32_t previous = 0, state = 0; !text.empty();) {
    const std::int32_t code = take_character(text).code;
    if (utf8proc_grapheme_break_stateful(previous, code, &state)) width += std::exchange(cluster, 0);
    const bool widens = code == emoji_style || utf8proc_category(code) == UTF8PROC_CATEGORY_MC;
    cluster = std::min(2, cluster + (widens ? 1 : utf8proc_charwidth(code)));
    previous = code;
  }
  return width + cluster;
}

void print_table(const std::vector<Row>& rows, std::string_view indent) {
  std::vector<std::size_t> widths;
  std::vector<bool> numeric;
  for (const Row& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    numeric.resize(widths.size());
    for (std::size_t i = 0; i < row.size(); ++i) {
      widths[i] = std::max(widths[i], width_of(display(row[i])));
      numeric[i] = row[i].is_number();
    }
  }
  for (const Row& row : rows) {
    std::string line(indent);
    for (std::size_t i = 0; i < row.size(); ++i) {
      if (widths[i] == 0) continue;
      const std::string text = display(row[i]);
      const std::string padding(widths[i] - width_of(text), ' ');
      line += (numeric[i] ? padding + text : text + padding) + "  ";
    }
    fmt::print("{}\n", line.erase(line.find_last_not_of(' ') + 1));
  }
}

void print_log(std::FILE* stream, std::string_view lines) {
  if (lines.empty()) return;
  for (const std::string_view line : split(lines, '\n')) fmt::print(stream, "  | {}\n", printable(line));
}

void print_note(const std::string& message) { fmt::print(stderr, "note: {}\n", printable(message)); }

void print_warning(const std::string& message) {
  fmt::print(stderr, "holmgang: warning: {}\n", printable(message));
}

std::string printable_json(std::string_view json) {
  std::string escaped;
  while (!json.empty()) {
    const auto [code, bytes] = take_character(json);
    // Below DEL, the only control codes are the line ends between values.
    code < 0x7f || is_printable(code) ? escaped += bytes : escaped += fmt::format("\\u{:04x}", code);
  }
  return escaped;
}

void print_json(const Value& document) {
  fmt::print("{}\n", printable_json(to_json(document, JsonStyle::indented)));
}

void print_json(const Spool& document) {
  document.copy_to([](std::string_view block) { fmt::print("{}", printable_json(block)); });
  fmt::print("\n");
}

void print_written(const std::string& file, bool as_json) {
  as_json ? print_json(Value::Object{{"file", file}}) : fmt::print("Wrote {}\n", printable(file));
}

std::string filled_in(std::string text, const std::map<std::string, std::string>& blanks) {
  for (const auto& [blank, value] : blanks) {
    for (std::size_t at = 0; (at = text.find(blank, at)) != std::string::npos; at += value.size())
      text.replace(at, blank.size(), value);
  }
  return text;
}

}  // namespace holmgang::cli

#include "holmgang/core/toml.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "core/toml_document.hpp"
#include "holmgang/core/error.hpp"
#include "holmgang/core/files.hpp"
#include "holmgang/core/limits.hpp"
#include "holmgang/core/text.hpp"

namespace holmgang {
namespace {

/// The parser recurses on dotted keys without a limit of its own, so a file with enough marks to exhaust the
/// stack never reaches it. `depth_of` gives the true depth.
void check_nesting_marks(std::string_view text, const std::string& file) {
  constexpr std::ptrdiff_t most_marks = 4096;
  std::ptrdiff_t marks = 0;
  int line_number = 0;
  for (const std::string_view line : split(text, '\n')) {
    ++line_number;
    marks += std::ranges::count_if(line, [](char c) { return c == '.' || c == '[' || c == '{'; });
    if (marks > most_marks) {
      throw InputError(
          fmt::format("{}:{}: nested more than {} deep, or more than {} dots and brackets in all", file,
                      line_number, limits::nesting, most_marks));
    }
  }
}

int depth_of(const toml::node& node) {
  int below = 0;
  if (const auto* table = node.as_table()) {
    for (const auto& [name, inner] : *table) below = std::max(below, depth_of(inner));
  } else if (const auto* array = node.as_array()) {
    for (const toml::node& inner : *array) below = std::max(below, depth_of(inner));
  }
  return below + 1;
}

Value value_of(const toml::node& node) {
  if (const auto* text = node.as_string()) return text->get();
  if (const auto* whole = node.as_integer()) return whole->get();
  if (const auto* real = node.as_floating_point()) {
    // JSON would turn these into null.
    if (!std::isfinite(real->get()))
      throw InputError(fmt::format("expected a number, not '{}'", real->get()));
    return real->get();
  }
  if (const auto* flag = node.as_boolean()) return flag->get();
  if (const auto* array = node.as_array()) {
    Value::List items;
    for (const toml::node& inner : *array) items.push_back(value_of(inner));
    return items;
  }
  const auto* table = node.as_table();
  if (table == nullptr) throw InputError("a date or a time must be in quotes");
  Value::Object members;
  std::set<std::string> keys;
  for (const auto& [name, inner] : *table) {
    const std::string key = lower_case(name.str());
    if (!keys.insert(key).second) throw InputError(in_quotes(key) + " is given twice");
    members.push_back({key, value_of(inner)});
  }
  return members;
}

/// A plain decimal keeps its last zeros, since the setting may be one that takes text.
std::string real_text(const toml::value<double>& real, const std::vector<std::string_view>& lines) {
  const toml::source_position start = real.source().begin;
  std::string_view rest = lines.at(start.line - 1);
  // Columns count characters.
  for (toml::source_index column = 1; column < start.column && !rest.empty(); ++column) {
    do rest.remove_prefix(1);
    while (!rest.empty() && (static_cast<unsigned char>(rest.front()) & 0xc0U) == 0x80);
  }
  const std::string_view written = rest.substr(0, rest.find_first_not_of("-.0123456789"));
  return parse_number(written) == real.get() ? std::string(written) : fmt::format("{}", real.get());
}

using SettingsByLine = std::multimap<toml::source_index, Setting>;

void collect(const toml::table& table, const std::string& prefix, const std::string& file,
             const std::vector<std::string_view>& lines, SettingsByLine& out) {
  for (const auto& [name, node] : table) {
    const toml::source_index line = node.source().begin.line;
    Setting setting{prefix + lower_case(name.str()), "", fmt::format("{}:{}", file, line)};
    if (prefix.empty() && depth_of(node) > limits::nesting) {
      throw InputError(fmt::format("{}: nested more than {} deep", setting.origin, limits::nesting));
    }
    if (const auto* inner = node.as_table()) {
      collect(*inner, setting.key + ".", file, lines, out);
      continue;
    }
    if (const auto* text = node.as_string()) {
      setting.value = text->get();
    } else if (const auto* real = node.as_floating_point()) {
      setting.value = real_text(*real, lines);
    } else {
      setting.value =
          to_json(with_place(setting.origin + ": " + in_quotes(setting.key), [&] { return value_of(node); }));
    }
    out.emplace(line, std::move(setting));
  }
}

Settings settings_in_table(const toml::table& table, const std::string& file,
                           const std::vector<std::string_view>& lines) {
  SettingsByLine by_line;
  collect(table, "", file, lines, by_line);
  Settings settings;
  std::set<std::string> keys;
  for (auto& [line, setting] : by_line) {
    if (!keys.insert(setting.key).second) {
      throw InputError(fmt::format("{}: {} is given twice", setting.origin, in_quotes(setting.key)));
    }
    settings.push_back(std::move(setting));
  }
  return settings;
}

}  // namespace

Settings read_toml_settings(const std::filesystem::path& path) {
  return parse_toml_settings(read_text_file(path, limits::configuration_bytes), path.string());
}

Settings parse_toml_settings(std::string_view text, const std::string& file) {
  check_nesting_marks(text, file);
  try {
    return settings_in_table(toml::parse(text), file, split(text, '\n'));
  } catch (const toml::parse_error& error) {
    throw InputError(fmt::format("{}:{}: {}", file, error.source().begin.line, error.description()));
  }
}

std::vector<Settings> parse_toml_tables(std::string_view text, const std::string& file,
                                        std::string_view key) {
  const toml::table document = toml::parse(text);
  const std::vector<std::string_view> lines = split(text, '\n');
  std::vector<Settings> tables;
  for (const auto& [name, node] : document) {
    if (lower_case(name.str()) != key || !node.is_array_of_tables()) continue;
    for (const toml::node& table : *node.as_array())
      tables.push_back(settings_in_table(*table.as_table(), file, lines));
  }
  return tables;
}

Value parse_toml_document(std::string_view text, const std::string& file) {
  parse_toml_settings(text, file);  // It finds every fault, and names its line.
  return with_place(file, [&] { return value_of(toml::parse(text)); });
}

}  // namespace holmgang

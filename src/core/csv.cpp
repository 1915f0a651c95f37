#include "core/csv.hpp"

#include "core/cell_number.hpp"
#include "core/formula_guard.hpp"
#include "holmgang/core/text.hpp"
#include "holmgang/core/unicode.hpp"

namespace holmgang {
namespace {

std::string cell_text(const Value& value) {
  if (value.is_null()) return "";
  const auto* text = value.get<std::string>();
  if (text == nullptr) return to_json(value);
  return (needs_formula_guard(*text) ? "'" : "") + without_controls(*text);
}

/// Without quotes, a number before the last word makes a line look as if spaces separated its cells.
bool looks_like_cells(std::string_view text) {
  const std::size_t last_space = text.rfind(' ');
  if (last_space == std::string_view::npos) return false;
  const std::string_view before = trimmed(text.substr(0, last_space));
  return cell_number(before.substr(before.rfind(' ') + 1)).has_value();
}

}  // namespace

std::string csv_line(std::span<const Value> cells) {
  std::string line;
  for (const Value& cell : cells) {
    if (&cell != cells.data()) line += ',';
    const std::string text = cell_text(cell);
    if (text.find_first_of(",;\"") == std::string::npos && !looks_like_cells(text)) {
      line += text;
      continue;
    }
    line += '"';
    for (const char c : text) line.append(c == '"' ? 2 : 1, c);
    line += '"';
  }
  return line + "\n";
}

}  // namespace holmgang

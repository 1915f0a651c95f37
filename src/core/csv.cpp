#include "core/csv.hpp"

#include "core/text.hpp"

namespace holmgang {
namespace {

std::string cell_text(const Value& value) {
  if (value.is_null()) return "";
  const auto* text = value.get<std::string>();
  if (text == nullptr) return to_json(value);
  const bool formula = trimmed(*text).find_first_of("=+-@") == 0;
  return (formula ? "'" : "") + printable(*text);
}

}  // namespace

std::string csv_line(std::span<const Value> cells) {
  std::string line;
  for (const Value& cell : cells) {
    if (&cell != cells.data()) line += ',';
    const std::string text = cell_text(cell);
    if (text.find_first_of(",;\"") == std::string::npos) {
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

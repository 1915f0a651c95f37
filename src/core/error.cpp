#include "holmgang/core/error.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <vector>

#include "core/text.hpp"

namespace holmgang {
namespace {

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string unknown_name(std::string_view what, std::string_view name, std::span<const std::string> valid) {
  const std::string message = fmt::format("unknown {} {}", what, in_quotes(name));
  if (valid.empty()) return message + "; there are none";
  const std::string typed = lower_case(name.substr(0, 100));
  const std::string& nearest = *std::ranges::min_element(
      valid, {}, [&](const std::string& candidate) { return edit_distance(typed, candidate); });
  constexpr std::size_t most_listed = 12;
  if (valid.size() == 1 || valid.size() > most_listed) {
    return fmt::format("{}; did you mean '{}'?", message, nearest);
  }
  return fmt::format("{}; did you mean '{}'? (choices: {})", message, nearest, fmt::join(valid, ", "));
}

}  // namespace holmgang

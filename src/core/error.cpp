#include "holmgang/core/error.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <vector>

#include "holmgang/core/text.hpp"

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

/// The name that was probably meant, if any is near enough to be worth suggesting.
const std::string* likely_meant(const std::string& typed, std::span<const std::string> valid) {
  const auto distance = [&](const std::string& name) { return edit_distance(typed, lower_case(name)); };
  const auto nearest = std::ranges::min_element(valid, {}, distance);
  if (distance(*nearest) <= std::max({std::size_t{4}, typed.size(), nearest->size()}) / 2) return &*nearest;
  const auto longer = std::ranges::find_if(
      valid, [&](const std::string& name) { return lower_case(name).find(typed) != std::string::npos; });
  return longer == valid.end() ? nullptr : &*longer;
}

}  // namespace

std::string unknown_name(std::string_view what, std::string_view name, std::span<const std::string> valid) {
  const std::string message = fmt::format("unknown {} {}", what, in_quotes(name));
  if (valid.empty()) return message + "; there are none";
  const std::string* const meant = likely_meant(lower_case(name.substr(0, 100)), valid);
  const std::string choices = fmt::format("(choices: {})", fmt::join(valid, ", "));
  constexpr std::size_t most_listed = 12;
  constexpr std::size_t most_listed_alone = 100;
  if (meant == nullptr) return valid.size() > most_listed_alone ? message : message + " " + choices;
  const std::string guess = fmt::format("{}; did you mean '{}'?", message, *meant);
  return valid.size() == 1 || valid.size() > most_listed ? guess : guess + " " + choices;
}

}  // namespace holmgang

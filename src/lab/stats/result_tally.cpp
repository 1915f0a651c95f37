#include <fmt/core.h>

#include "holmgang/core/error.hpp"
#include "holmgang/core/text.hpp"
#include "lab/stats/ratings.hpp"

namespace holmgang::lab {
namespace {

/// For whichever name sorts first.
std::size_t tallied_half_points(std::string_view a, std::string_view b, double points) {
  if (points != 0 && points != 0.5 && points != 1)
    throw InputError(fmt::format("a result is 1, 0.5 or 0, not {}", points));
  return static_cast<std::size_t>(2 * (a < b ? points : 1 - points));
}

}  // namespace

void check_rated_agents(std::size_t agents) {
  if (agents > most_rated_agents)
    throw InputError(fmt::format("{} agents can be rated at most, and there are more", most_rated_agents));
}

ResultTally::Pairing& ResultTally::pairing_of(std::string_view a, std::string_view b) {
  if (a == b) throw InputError(in_quotes(a) + " cannot be rated against itself");
  const auto number_of = [&](std::string_view name) {
    if (const auto known = numbers_.find(name); known != numbers_.end()) return known->second;
    check_rated_agents(numbers_.size() + 1);
    return numbers_.emplace(name, numbers_.size()).first->second;
  };
  const std::size_t first = number_of(std::min(a, b)), second = number_of(std::max(a, b));
  return pairings_.at(first, second);
}

std::vector<std::string> ResultTally::names() const {
  std::vector<std::string> sorted;
  sorted.reserve(numbers_.size());
  for (const auto& entry : numbers_) sorted.push_back(entry.first);
  return sorted;
}

const ResultTally::Pairing* ResultTally::find(std::string_view a, std::string_view b) const {
  const auto first = numbers_.find(a), second = numbers_.find(b);
  if (first == numbers_.end() || second == numbers_.end()) return nullptr;
  return pairings_.find(first->second, second->second);
}

void ResultTally::add(std::string_view a, std::string_view b, double points, std::int64_t times) {
  const std::size_t half_points = tallied_half_points(a, b, points);
  if (times > 0) pairing_of(a, b).singles[half_points] += static_cast<std::uint32_t>(times);
}

void ResultTally::add_pair(std::string_view a, std::string_view b, double first_points, double second_points,
                           std::int64_t times) {
  const std::size_t half_points =
      tallied_half_points(a, b, first_points) + tallied_half_points(a, b, second_points);
  if (times > 0) pairing_of(a, b).pairs[half_points] += static_cast<std::uint32_t>(times);
}

void ResultTally::add_double_forfeit(std::string_view a, std::string_view b) {
  ++pairing_of(a, b).double_forfeits;
}

}  // namespace holmgang::lab

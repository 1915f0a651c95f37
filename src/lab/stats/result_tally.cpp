#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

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
  const std::size_t first = numbers_.number_of(std::min(a, b)), second = numbers_.number_of(std::max(a, b));
  return pairings_.at(first, second);
}

std::vector<std::string> ResultTally::names() const {
  std::vector<std::string> sorted = numbers_.names();
  std::ranges::sort(sorted);
  return sorted;
}

const ResultTally::Pairing* ResultTally::find(std::string_view a, std::string_view b) const {
  const auto first = numbers_.find(a), second = numbers_.find(b);
  return first && second ? pairings_.find(*first, *second) : nullptr;
}

void ResultTally::for_each(
    const std::function<void(std::uint16_t, std::uint16_t, const Pairing&)>& visit) const {
  std::vector<std::size_t> sorted(numbers_.names().size()), places(sorted.size());
  std::iota(sorted.begin(), sorted.end(), 0);
  std::ranges::sort(sorted, {},
                    [&](std::size_t number) { return std::string_view(numbers_.name_of(number)); });
  for (std::size_t place = 0; place < sorted.size(); ++place) places[sorted[place]] = place;
  std::vector<const Pairing*> row(sorted.size());
  for (std::size_t a = 0; a < sorted.size(); ++a) {
    pairings_.for_each_with(sorted[a],
                            [&](std::size_t b, const Pairing& counts) { row[places[b]] = &counts; });
    for (std::size_t b = a + 1; b < sorted.size(); ++b) {
      if (row[b] != nullptr)
        visit(static_cast<std::uint16_t>(a), static_cast<std::uint16_t>(b), *std::exchange(row[b], nullptr));
    }
  }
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

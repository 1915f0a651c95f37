#include <fmt/core.h>

#include "core/text.hpp"
#include "holmgang/core/error.hpp"
#include "lab/stats/ratings.hpp"

namespace holmgang::lab {
namespace {

/// For whichever name sorts first.
std::size_t tallied_half_points(std::string_view a, std::string_view b, double points) {
  if (points != 0 && points != 0.5 && points != 1)
    throw InputError(fmt::format("a result is 1, 0.5 or 0, not {}", points));
  return static_cast<std::size_t>(2 * (a < b ? points : 1 - points));
}

ResultTally::Pairings::key_type names_in_order(std::string_view a, std::string_view b) {
  if (a == b) throw InputError(in_quotes(a) + " cannot be rated against itself");
  return {std::string(a < b ? a : b), std::string(a < b ? b : a)};
}

}  // namespace

void ResultTally::add(std::string_view a, std::string_view b, double points, std::int64_t times) {
  const std::size_t half_points = tallied_half_points(a, b, points);
  if (times > 0) pairings_[names_in_order(a, b)].singles[half_points] += times;
}

void ResultTally::add_pair(std::string_view a, std::string_view b, double first_points, double second_points,
                           std::int64_t times) {
  const std::size_t half_points =
      tallied_half_points(a, b, first_points) + tallied_half_points(a, b, second_points);
  if (times > 0) pairings_[names_in_order(a, b)].pairs[half_points] += times;
}

void ResultTally::add_double_forfeit(std::string_view a, std::string_view b) {
  ++pairings_[names_in_order(a, b)].double_forfeits;
}

}  // namespace holmgang::lab

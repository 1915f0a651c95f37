#pragma once

#include <fmt/core.h>

#include <stdexcept>

#include "holmgang/engine/player.hpp"

// How every game judges the places that agents name.
namespace holmgang {

/// Far beyond any map, yet small enough that sums and squares stay finite.
inline constexpr double beyond_any_map = 10'000;

inline Field& on_any_map(Field& point) { return point.range(-beyond_any_map, beyond_any_map); }

inline Verdict check_destination(Vec2 point, Vec2 map_size) {
  if (point.x >= 0 && point.y >= 0 && point.x <= map_size.x && point.y <= map_size.y)
    return Verdict::accepted();
  return Verdict::refused(fmt::format("({}, {}) is outside the map, which is {} by {} m", point.x, point.y,
                                      map_size.x, map_size.y));
}

/// For a query that is never refused. Throws std::invalid_argument, naming `method`, if it is out of range.
template <class Reply, class Api>
Reply ask_checked(const BasicPlayer<Api>& me, const char* method, const typename Api::Query& query) {
  if (const auto fault = find_invalid(ref_to(query)))
    throw std::invalid_argument(fmt::format("{}: {}", method, *fault));
  return std::get<Reply>(me.ask(query));
}

}  // namespace holmgang

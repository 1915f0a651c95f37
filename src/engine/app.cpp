#include "holmgang/app.hpp"

#include <fmt/core.h>

namespace holmgang {

std::vector<Seat> people_in(const MatchConfig& config) {
  std::vector<Seat> people;
  for (Seat seat = 0; seat < std::ssize(config.seats); ++seat) {
    if (config.seats[seat].agent.empty() && config.seats[seat].program.empty()) people.push_back(seat);
  }
  return people;
}

std::string error_line(const std::exception& error) {
  return line_of(Value::Object{{"type", "error"}, {"message", error.what()}});
}

std::int64_t whole_number_in(const Value& request, const char* key, std::int64_t low, std::int64_t high) {
  std::int64_t number = 0;
  with_place(key, [&] { from_value(request[key], ref_to(number)); });
  if (number < low || number > high)
    throw InputError(fmt::format("{} must be from {} to {}", key, low, high));
  return number;
}

Settings settings_in(const Value& request, const char* key) {
  const Value* given = request.find(key);
  return given == nullptr || given->is_null() ? Settings() : settings_of(*given, "");
}

Seed seed_in(const Value& request) {
  const Value* seed = request.find("seed");
  return seed == nullptr || seed->is_null() ? unguessable_seed()
                                            : whole_number_in(request, "seed", 0, max_seed);
}

Landscape landscape_in(const Registry& registry, const Value& request) {
  return registry.generator(request["generator"].text())
      .endless(settings_in(request, "settings"), seed_in(request));
}

std::array<std::int64_t, 2> place_in(const Value& request) {
  constexpr std::int64_t farthest = 1'000'000'000;
  const auto coordinate = [&](const char* key) {
    return request.find(key) == nullptr ? 0 : whole_number_in(request, key, -farthest, farthest);
  };
  return {coordinate("x"), coordinate("z")};
}

}  // namespace holmgang

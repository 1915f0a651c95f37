#include "cli/map_summary.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "cli/output.hpp"
#include "holmgang/core/archive.hpp"
#include "hosting/descriptions.hpp"

namespace holmgang::cli {

void print_map_summary(const Map& map, bool as_json) {
  const Value described = describe_map(map);
  if (as_json) return print_json(described);
  const Vec2 size = map.terrain().size();
  const auto [low, high] = std::ranges::minmax(map.terrain().heights);
  const MapOrigin& origin = map.origin();
  std::vector<std::string> kinds;
  for (const std::string_view kind : names_of(ObjectKind{})) {
    const auto count =
        std::ranges::count(map.objects(), kind, [](const Object& object) { return name_of(object.kind); });
    if (count > 0) kinds.push_back(fmt::format("{}: {}", kind, count));
  }
  std::vector<std::string> parameters;
  for (const auto& [key, value] : described["parameters"].object())
    parameters.push_back(key + "=" + display(value));
  std::vector<Row> rows{
      {"size", fmt::format("{} x {} m", size.x, size.y)},
      {"height", fmt::format("{} to {} m", low, high)},
      {"objects", kinds.empty() ? "0" : fmt::format("{} ({})", map.objects().size(), fmt::join(kinds, ", "))},
      {"walkable", fmt::format("{:.1f}%", 100 * map.walkable_share())},
      {"generator", fmt::format("{}, seed {}", origin.generator, origin.seed)},
      {"parameters", fmt::format("{}", fmt::join(parameters, " "))},
      {"hash", hash_text(map.hash())}};
  if (const Value* source = described.find("source")) {
    const Value* encoding = origin.parameters.find("encoding");
    rows.insert(rows.end() - 2,
                {"source", fmt::format("{} x {} samples, from {} to {}{}", display((*source)["width"]),
                                       display((*source)["height"]), display((*source)["min"]),
                                       display((*source)["max"]),
                                       encoding == nullptr ? "" : ", read as " + display(*encoding))});
  }
  print_table(rows);
}

}  // namespace holmgang::cli

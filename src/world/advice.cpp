#include "holmgang/world/advice.hpp"

#include <fmt/ranges.h>

namespace holmgang {

std::string how_to_gain_ground(const Map& map) {
  const Terrain& terrain = map.terrain();
  const int cells = terrain.columns * terrain.rows;
  int flooded = 0;
  int steep = 0;
  for (int cell = 0; cell < cells; ++cell) {
    if (!terrain.walkable(cell)) ++(terrain.water[cell] >= Water::lake ? flooded : steep);
  }
  std::vector<std::string> changes;
  const auto has = [&](const char* parameter) { return map.origin().parameters.find(parameter) != nullptr; };
  const auto blame = [&](const char* parameter, int lost, const char* fault) {
    if (has(parameter) && lost > 0 && lost >= (flooded + steep) / 10)
      changes.push_back(fmt::format("lower {} ({:.0f}% is {})", parameter, 100.0 * lost / cells, fault));
  };
  blame("sea_level", flooded, "water");
  for (const char* parameter : {"height", "peak"}) blame(parameter, steep, "too steep");
  if (has("density") && !map.objects().empty()) changes.emplace_back("lower density");
  if (changes.empty())
    return has("size") ? "make it with a larger size" : "use a map with more level, dry land";
  return fmt::format("make it with a {} or larger size", fmt::join(changes, ", "));
}

}  // namespace holmgang

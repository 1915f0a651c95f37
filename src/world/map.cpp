#include "holmgang/world/map.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "holmgang/core/archive.hpp"
#include "holmgang/core/error.hpp"
#include "holmgang/core/limits.hpp"
#include "holmgang/world/grid.hpp"
#include "world/stored_map.hpp"

namespace holmgang {
namespace {

void check_terrain(const Terrain& terrain) {
  check_dimensions(terrain.columns, terrain.rows, terrain.cell_size);
  const std::size_t cells = Grid::of(terrain).count();
  if (terrain.water.size() != cells || terrain.biomes.size() != cells ||
      terrain.heights.size() != cells + terrain.columns + terrain.rows + 1) {
    throw InputError("the terrain's heights, water and biomes do not match its columns and rows");
  }
  if (!std::ranges::all_of(terrain.heights, [](float height) { return std::abs(height) <= 10'000; })) {
    throw InputError("terrain heights must be from -10000 to 10000 m");
  }
  const auto known = [](auto value) { return static_cast<std::size_t>(value) < names_of(value).size(); };
  if (!std::ranges::all_of(terrain.water, known) || !std::ranges::all_of(terrain.biomes, known)) {
    throw InputError("the terrain has an unknown biome or kind of water");
  }
}

std::optional<std::string> fault_in(const Object& object, const Terrain& terrain) {
  if (auto fault = find_invalid(ref_to(object))) return fault;
  if (!terrain.contains(on_ground(object.position))) return "it stands outside the map";
  constexpr float least = 0.01F;
  if (object.has_trunk() && std::min(object.trunk.length, object.trunk.radius) < least) {
    return "its trunk needs a length and a radius";
  }
  const Crown& crown = object.crown;
  if (object.has_crown() && std::min({crown.height, crown.lower_handle, crown.upper_handle}) < least) {
    return "its crown needs a height and two handles";
  }
  const Slab& slab = object.slab;
  if (object.block() && std::min({slab.length, slab.height, slab.thickness}) < least) {
    return "its slab needs a length, a height and a thickness";
  }
  return std::nullopt;
}

}  // namespace

void MapOrigin::fields(Fields& f) {
  f("generator", generator);
  f("seed", seed);
  f("parameters", parameters);
}

Map::Map(Terrain terrain, std::vector<Object> objects, MapOrigin origin)
    : terrain_(std::move(terrain)), objects_(std::move(objects)), origin_(std::move(origin)) {
  check_terrain(terrain_);
  if (objects_.size() > limits::objects) {
    throw InputError(fmt::format("a map may hold {} objects, not {}", limits::objects, objects_.size()));
  }
  for (std::size_t i = 0; i < objects_.size(); ++i) {
    if (const auto fault = fault_in(objects_[i], terrain_))
      throw InputError(fmt::format("object {}: {}", i, *fault));
  }
  for (float& height : terrain_.heights) height = from_centimetres(to_centimetres(height));
  hash_ = hash_of(ref_to(StoredMap::of(terrain_, objects_)));
}

std::vector<bool> Map::walkable_cells() const {
  const Grid grid = Grid::of(terrain_);
  std::vector<bool> open(grid.count());
  for (int cell = 0; cell < std::ssize(open); ++cell) open[cell] = terrain_.walkable(cell);
  for (const Object& object : objects_) {
    grid.for_cells_under(object.footprint(), 0, [&](int cell) { open[cell] = false; });
  }
  return open;
}

double Map::walkable_share() const {
  const std::vector<bool> open = walkable_cells();
  return static_cast<double>(std::count(open.begin(), open.end(), true)) / static_cast<double>(open.size());
}

}  // namespace holmgang

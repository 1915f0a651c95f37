#include "world/stored_map.hpp"

#include <fmt/core.h>

#include "core/bytes.hpp"
#include "holmgang/core/container.hpp"
#include "holmgang/core/files.hpp"
#include "holmgang/core/limits.hpp"
#include "world/import/heightmap.hpp"

namespace holmgang {
namespace {

constexpr Format map_format{"map", 1, std::size_t{256} << 20U};

/// Calls `visit(vertex, prediction)` in row order; it returns that vertex's height in centimetres.
void predict_heights(int columns, int rows, const auto& visit) {
  std::vector<std::int64_t> above(columns + 1);
  int vertex = 0;
  for (int row = 0; row <= rows; ++row) {
    std::int64_t rise = 0;
    for (std::int64_t& last : above) {
      const std::int64_t height = visit(vertex++, last + rise);
      rise = height - last;
      last = height;
    }
  }
}

Terrain terrain_of(const StoredMap& stored) {
  check_dimensions(stored.columns, stored.rows, stored.cell_size);
  const auto cells = static_cast<std::size_t>(stored.columns) * stored.rows;
  if (stored.water.size() != cells || stored.biomes.size() != cells) {
    throw InputError("its cells do not match its size");
  }
  Terrain terrain = Terrain::flat(stored.columns, stored.rows, stored.cell_size);
  std::memcpy(terrain.water.data(), stored.water.data(), cells);
  std::memcpy(terrain.biomes.data(), stored.biomes.data(), cells);
  ByteReader heights(stored.heights);
  predict_heights(stored.columns, stored.rows, [&](int vertex, std::int64_t prediction) {
    const std::int64_t difference = heights.integer();
    constexpr std::int64_t highest = 1'000'000;
    if (difference < -highest - prediction || difference > highest - prediction) {
      throw InputError("a height is out of range");
    }
    terrain.heights[vertex] = from_centimetres(prediction + difference);
    return prediction + difference;
  });
  return terrain;
}

}  // namespace

void check_dimensions(int columns, int rows, float cell_size) {
  if (columns < 1 || rows < 1 || columns > limits::grid_side || rows > limits::grid_side) {
    throw InputError(
        fmt::format("a terrain has 1 to {} cells a side, not {} by {}", limits::grid_side, columns, rows));
  }
  const float side = static_cast<float>(std::max(columns, rows)) * cell_size;
  if (!std::isfinite(side) || cell_size < 0.1F || side > limits::map_side) {
    throw InputError(
        fmt::format("a map's cells are at least 0.1 m and its side at most {} m, not {} m and {} m",
                    limits::map_side, cell_size, side));
  }
}

StoredMap StoredMap::of(const Terrain& terrain, const std::vector<Object>& objects) {
  StoredMap stored{
      .columns = terrain.columns, .rows = terrain.rows, .cell_size = terrain.cell_size, .objects = objects};
  predict_heights(terrain.columns, terrain.rows, [&](int vertex, std::int64_t prediction) {
    const std::int64_t height = to_centimetres(terrain.heights[vertex]);
    put_integer(stored.heights, height - prediction);
    return height;
  });
  stored.water.assign(reinterpret_cast<const char*>(terrain.water.data()), terrain.water.size());
  stored.biomes.assign(reinterpret_cast<const char*>(terrain.biomes.data()), terrain.biomes.size());
  return stored;
}

void StoredMap::fields(Fields& f) {
  f("columns", columns);
  f("rows", rows);
  f("cell_size", cell_size);
  f("heights", heights);
  f("water", water);
  f("biomes", biomes);
  f("objects", objects).at_most(limits::objects);
  f("origin", origin);
}

std::string encode_map(const Map& map) {
  StoredMap stored = StoredMap::of(map.terrain(), map.objects());
  stored.origin = map.origin();
  return seal(map_format, ref_to(stored));
}

SharedMap decode_map(std::string_view bytes) {
  StoredMap stored;
  unseal(map_format, bytes, ref_to(stored));
  return with_place("the map is invalid", [&] {
    if (stored.origin.parameters.get<Value::Object>() == nullptr)
      throw InputError("its parameters are no object");
    return std::make_shared<const Map>(terrain_of(stored), std::move(stored.objects),
                                       std::move(stored.origin));
  });
}

void save_map(const Map& map, const std::filesystem::path& path) { write_file(path, encode_map(map)); }

SharedMap load_map(const std::filesystem::path& path) {
  const std::string bytes = read_file(path, map_format.most_bytes);
  try {
    return with_place(path.string(), [&] { return decode_map(bytes); });
  } catch (const InputError& error) {
    if (!has_heightmap_extension(path)) throw;
    throw InputError(fmt::format("{}; `map import` makes one from a heightmap", error.what()));
  }
}

}  // namespace holmgang

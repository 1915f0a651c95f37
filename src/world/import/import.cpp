#include "world/import/import.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "holmgang/core/archive.hpp"
#include "holmgang/core/error.hpp"
#include "holmgang/core/limits.hpp"
#include "world/import/climate.hpp"
#include "world/import/regions.hpp"
#include "world/import/relief.hpp"

namespace holmgang {
namespace {

/// Square metres in one piece.
constexpr std::size_t least_imported_ground = 400;

/// A picture does not say where its sea is. If its whole edge is low, it shows an island, and the sea is made
/// to cover that edge. Otherwise only black is water.
float likely_sea_level(const Heightmap& heightmap) {
  if (heightmap.is_survey) return 0;
  float edge = 0;
  const auto take = [&](int x, int z) { edge = std::fmax(edge, heightmap.samples[z * heightmap.width + x]); };
  for (int x = 0; x < heightmap.width; ++x) {
    for (const int z : {0, heightmap.height - 1}) take(x, z);
  }
  for (int z = 0; z < heightmap.height; ++z) {
    for (const int x : {0, heightmap.width - 1}) take(x, z);
  }
  const auto above = std::ranges::count_if(heightmap.samples, [&](float sample) { return sample > edge; });
  const bool is_low = edge - heightmap.min < (heightmap.max - heightmap.min) / 3;
  return is_low && above * 5 >= std::ssize(heightmap.samples) ? edge : 0;
}

/// The proportions of the default island, or lower if much of the land would be too steep to walk.
float playable_height(const ImportedRelief& relief, int size) {
  const float metres = std::min(0.06F * static_cast<float>(size), 0.9F / std::max(1e-6F, relief.steep_slope));
  return std::round(metres * 10) / 10;
}

std::size_t largest_region(const Terrain& terrain, const auto& belongs) {
  std::size_t largest = 0;
  for_regions(terrain, Touching::by_sides, belongs,
              [&](const std::vector<int>& cells) { largest = std::max(largest, cells.size()); });
  return largest;
}

/// A wrong encoding may be the real cause.
[[noreturn]] void refuse_ground(const Heightmap& heightmap, const std::string& cause) {
  const ColourEncoding encoding = heightmap.format.encoding;
  if (encoding == ColourEncoding::automatic) throw InputError(cause);
  throw InputError(fmt::format("{}; the colours were read as encoding={}", cause, name_of(encoding)));
}

void check_imported_ground(const Terrain& terrain, const Heightmap& heightmap, float sea_level,
                           float height) {
  const std::size_t walkable = largest_region(terrain, [&](int cell) { return terrain.walkable(cell); });
  if (walkable >= least_imported_ground) return;
  const std::size_t land =
      largest_region(terrain, [&](int cell) { return terrain.water[cell] == Water::none; });
  std::string advice =
      fmt::format("the map is only {} x {} m with little land, so raise size", terrain.columns, terrain.rows);
  if (land >= least_imported_ground) {
    advice = fmt::format("the land is too steep, so lower height from {}, or raise size", height);
  } else if (sea_level >= heightmap.min && terrain.water.size() >= least_imported_ground) {
    advice = fmt::format(
        "most is water, so lower sea_level from {} (the heights run from {} to {}), or raise size", sea_level,
        heightmap.min, heightmap.max);
  }
  refuse_ground(
      heightmap,
      fmt::format("too little walkable ground: {} square metres are connected, and a map needs {}; {}",
                  walkable, least_imported_ground, advice));
}

/// Fills in what `scale` leaves open.
Terrain scaled_terrain(const Heightmap& heightmap, ImportScale& scale) {
  const float sea_level = scale.sea_level ? *scale.sea_level : likely_sea_level(heightmap);
  if (sea_level >= heightmap.max) {
    refuse_ground(heightmap,
                  fmt::format("it is all water, with no walkable ground: the heights run from {} to {}, and "
                              "sea_level is {}; set "
                              "sea_level below {} for no sea at all, or a little above that for some",
                              heightmap.min, heightmap.max, sea_level, heightmap.min));
  }
  const float aspect = scale.aspect.value_or(heightmap.aspect);
  const Vec2 extent(static_cast<float>(heightmap.width) * aspect, heightmap.height);
  const auto cells_along = [&](float side) {
    const float share = side / std::max(extent.x, extent.y);
    return std::max(1, static_cast<int>(std::lround(share * static_cast<float>(scale.size))));
  };
  ImportedRelief relief = relief_of(heightmap, cells_along(extent.x), cells_along(extent.y), sea_level);
  const float peak = scale.height.value_or(playable_height(relief, scale.size));
  for (float& height : relief.terrain.heights) height *= peak;
  check_imported_ground(relief.terrain, heightmap, sea_level, peak);
  scale = {scale.size, peak, sea_level, aspect};
  return std::move(relief.terrain);
}

/// Woods count their objects by the whole map, which would choke a little land in a wide sea.
Woods thinned_for(const Terrain& terrain, Woods woods) {
  const auto land = static_cast<float>(std::ranges::count(terrain.water, Water::none));
  woods.density *= std::min(1.F, 1.5F * land / static_cast<float>(terrain.water.size()));
  return woods;
}

}  // namespace

void ImportScale::fields(Fields& f) {
  f("size", size).range(50, limits::map_side).unit("m").help("The longer side of the map");
  f("height", height)
      .range(0, 300)
      .unit("m")
      .help("Of the highest point; by default low enough for most slopes to be walked");
  f("sea_level", sea_level).range(-1e9, 1e9).help("Samples up to this, in the file's own units, are water");
  f("aspect", aspect)
      .range(0.1, 10)
      .help("A sample's width over its length; by default from the file's cells and latitude");
}

ImportParameters import_parameters(const Settings& settings) {
  ImportParameters parameters;
  configure({ref_to(parameters)}, settings, "import parameter");
  return parameters;
}

Draft import_heightmap(const Heightmap& heightmap, const Settings& settings, Seed seed, Stage last) {
  ImportParameters chosen = import_parameters(settings);
  Surface surface = with_biomes(scaled_terrain(heightmap, chosen.scale), derive_seed(seed, "surface"));
  std::vector<Object> objects;
  if (last == Stage::objects)
    objects =
        thinned_for(surface.terrain, chosen.woods).generate(surface.terrain, derive_seed(seed, "objects"));
  MapOrigin origin{"import", seed, to_value(ref_to(chosen.scale))};
  for (const Value::Object& members : {to_value(ref_to(chosen.woods)).object(), heightmap.format.given()}) {
    for (const auto& [key, value] : members) origin.parameters.set(key, value);
  }
  origin.parameters.set(import_source_key, heightmap.source());
  return {std::make_shared<const Map>(std::move(surface.terrain), std::move(objects), std::move(origin)),
          std::move(surface.layers)};
}

}  // namespace holmgang

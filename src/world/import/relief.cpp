#include "world/import/relief.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "world/chamfer.hpp"
#include "world/import/regions.hpp"

namespace holmgang {
namespace {

/// Metres over which the highest ground falls to the water, where the data ends abruptly.
constexpr float cliff_width = 4;

/// The samples along one axis that make up a vertex. The weights add up to 1.
struct SplineTaps {
  int first = 0;
  std::vector<float> weights;
};

/// A cubic B-spline, which neither overshoots nor leaves creases. When shrinking, it widens to take in every
/// sample.
std::vector<SplineTaps> spline_taps(int samples, int cells) {
  const float step = static_cast<float>(samples) / static_cast<float>(cells);
  const float width = std::max(1.F, step);
  std::vector<SplineTaps> all(cells + 1);
  for (int vertex = 0; vertex <= cells; ++vertex) {
    const float centre = static_cast<float>(vertex) * step - 0.5F;
    SplineTaps& taps = all[vertex];
    taps.first = std::max(0, static_cast<int>(std::ceil(centre - 2 * width)));
    float sum = 0;
    for (int at = taps.first; at < samples && static_cast<float>(at) < centre + 2 * width; ++at) {
      const float outer = std::max(0.F, 2 - std::abs(static_cast<float>(at) - centre) / width);
      const float inner = std::max(0.F, outer - 1);
      sum += taps.weights.emplace_back(outer * outer * outer - 4 * inner * inner * inner);
    }
    for (float& weight : taps.weights) weight /= sum;
  }
  return all;
}

/// Weighted sums over samples. Keeping `known` apart lets NODATA shape the coast without sinking the land.
struct SampleBlend {
  float known = 0, dry = 0, rise = 0;

  void add(const SampleBlend& other, float weight) {
    known += other.known * weight;
    dry += other.dry * weight;
    rise += other.rise * weight;
  }
};

/// By vertex.
std::vector<SampleBlend> blend_samples(const Heightmap& heightmap, int columns, int rows, float sea_level) {
  const float base = std::max(sea_level, heightmap.min);
  const float range = heightmap.max > base ? heightmap.max - base : 1;
  const int stride = columns + 1;
  const std::vector<SplineTaps> across = spline_taps(heightmap.width, columns);
  std::vector<SampleBlend> line(heightmap.width);
  std::vector<SampleBlend> narrowed(static_cast<std::size_t>(heightmap.height) * stride);
  for (int row = 0; row < heightmap.height; ++row) {
    for (int x = 0; x < heightmap.width; ++x) {
      const float sample = heightmap.samples[row * heightmap.width + x];
      line[x] = std::isnan(sample)
                    ? SampleBlend{}
                    : SampleBlend{1, sample > sea_level ? 1.F : 0.F, std::max(0.F, sample - base) / range};
    }
    for (int column = 0; column < stride; ++column) {
      int x = across[column].first;
      for (const float weight : across[column].weights)
        narrowed[row * stride + column].add(line[x++], weight);
    }
  }
  const std::vector<SplineTaps> down = spline_taps(heightmap.height, rows);
  std::vector<SampleBlend> blends(static_cast<std::size_t>(rows + 1) * stride);
  for (int row = 0; row <= rows; ++row) {
    int z = down[row].first;
    for (const float weight : down[row].weights) {
      for (int column = 0; column < stride; ++column)
        blends[row * stride + column].add(narrowed[z * stride + column], weight);
      ++z;
    }
  }
  return blends;
}

std::array<int, 4> vertices_around(const Terrain& terrain, int cell) {
  const int first = cell + cell / terrain.columns;
  return {first, first + 1, first + terrain.columns + 1, first + terrain.columns + 2};
}

float steep_slope_of(const Terrain& terrain) {
  std::vector<float> slopes;
  for (int cell = 0; cell < std::ssize(terrain.water); ++cell) {
    if (terrain.water[cell] != Water::none) continue;
    const auto [a, b, c, d] = vertices_around(terrain, cell);
    const std::vector<float>& h = terrain.heights;
    slopes.push_back(glm::length(Vec2(h[b] - h[a] + h[d] - h[c], h[c] - h[a] + h[d] - h[b])) / 2);
  }
  if (slopes.empty()) return 0;
  const auto steep = slopes.begin() + std::ssize(slopes) * 19 / 20;
  std::ranges::nth_element(slopes, steep);
  return *steep;
}

/// Water that reaches the edge is sea, at 0. The rest becomes lakes, each as high as its lowest shore.
void level_imported_water(Terrain& terrain) {
  std::vector<float> ceilings(terrain.heights.size(), 1);
  const auto is_water = [&](int cell) { return terrain.water[cell] != Water::none; };
  const auto on_edge = [&](int cell) {
    const int column = cell % terrain.columns;
    const int row = cell / terrain.columns;
    return column == 0 || row == 0 || column == terrain.columns - 1 || row == terrain.rows - 1;
  };
  for_regions(terrain, Touching::by_corners_too, is_water, [&](const std::vector<int>& cells) {
    const bool is_sea = std::ranges::any_of(cells, on_edge);
    float level = is_sea ? 0 : 1;
    for (const int cell : cells) {
      for (const int vertex : vertices_around(terrain, cell))
        level = std::min(level, terrain.heights[vertex]);
    }
    for (const int cell : cells) {
      terrain.water[cell] = is_sea ? Water::sea : Water::lake;
      for (const int vertex : vertices_around(terrain, cell))
        ceilings[vertex] = terrain.heights[vertex] = level;
    }
  });
  std::vector<bool> afloat(ceilings.size());
  for (std::size_t vertex = 0; vertex < afloat.size(); ++vertex) afloat[vertex] = ceilings[vertex] < 1;
  chamfer(ceilings, terrain.columns + 1, 1 / cliff_width);
  for (std::size_t vertex = 0; vertex < afloat.size(); ++vertex) {
    if (!afloat[vertex]) terrain.heights[vertex] = std::min(terrain.heights[vertex], ceilings[vertex]);
  }
}

}  // namespace

ImportedRelief relief_of(const Heightmap& heightmap, int columns, int rows, float sea_level) {
  const std::vector<SampleBlend> blends = blend_samples(heightmap, columns, rows, sea_level);
  ImportedRelief relief{Terrain::flat(columns, rows)};
  Terrain& terrain = relief.terrain;
  // Far from all data a vertex is under water, and must not decide that water's level.
  for (std::size_t vertex = 0; vertex < blends.size(); ++vertex) {
    const SampleBlend& blend = blends[vertex];
    terrain.heights[vertex] = blend.known > 1e-3F ? std::min(1.F, blend.rise / blend.known) : 1;
  }
  for (int cell = 0; cell < std::ssize(terrain.water); ++cell) {
    float dry = 0;
    for (const int vertex : vertices_around(terrain, cell)) dry += blends[vertex].dry / 4;
    if (dry < 0.5F) terrain.water[cell] = Water::sea;
  }
  relief.steep_slope = steep_slope_of(terrain);
  level_imported_water(terrain);

  // Smoothing and cliffs take a little off the top.
  if (const float highest = std::ranges::max(terrain.heights); highest > 0) {
    for (float& height : terrain.heights) height /= highest;
    relief.steep_slope /= highest;
  }
  return relief;
}

}  // namespace holmgang

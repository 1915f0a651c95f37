#include "world/island/raster.hpp"

#include <algorithm>
#include <cmath>

#include "holmgang/world/grid.hpp"
#include "world/island/noise.hpp"

namespace holmgang {
namespace {

constexpr float river_depth = 0.5F;
constexpr int smoothing_passes = 4;

/// Reads the geography at any point. Points are nudged by noise first, so that the straight edges of Voronoi
/// cells come out as winding shores and rivers.
class Sampler {
 public:
  Sampler(const Geography& geography, const Island& island, Random& random)
      : geography_(geography),
        graph_(geography.graph),
        size_(static_cast<float>(island.size)),
        nudge_x_(9, random),
        nudge_z_(9, random) {
    const SmoothNoise hills(28, random);
    const SmoothNoise knolls(12, random);
    for (std::size_t i = 0; i < graph_.corners.size(); ++i) {
      const Geography::Corner& corner = geography.corners[i];
      const Vec2 position = graph_.corners[i].position;
      // Only raised, and never by water, so that rivers keep to the low ground.
      const bool dry = corner.touches == Water::none && corner.river == 0;
      const float roll = 0.5F + 0.35F * hills.at(position) + 0.15F * knolls.at(position);
      const float share = dry ? std::min(1.F, 0.3F + corner.elevation * 10) : 0;
      corner_heights_.push_back(corner.elevation * island.peak + 2 * island.relief * roll * roll * share);
    }
    for (const Voronoi::Cell& cell : graph_.cells) {
      float sum = 0;
      for (const int corner : cell.corners) sum += corner_heights_[corner];
      centre_heights_.push_back(sum / static_cast<float>(cell.corners.size()));
      rivers_.push_back(rivers_near(cell));
    }
  }

  void move_to(Vec2 point) {
    const Vec2 nudged = point + Vec2(nudge_x_.at(point), nudge_z_.at(point)) * 2.F;
    // The outermost cells read the border itself, which is sea.
    const auto kept = [&](int axis) {
      if (point[axis] < 1) return 0.F;
      return point[axis] > size_ - 1 ? size_ : std::clamp(nudged[axis], 0.F, size_);
    };
    point_ = {kept(0), kept(1)};
    cell_ = graph_.cell_at(point_, cell_);
  }

  int cell() const { return cell_; }

  /// Of a lake or the sea.
  float water_level() const { return corner_heights_[graph_.cells[cell_].corners.front()]; }

  /// Interpolated over the fan of triangles from the cell's centre to its corners.
  float height() const {
    const Voronoi::Cell& cell = graph_.cells[cell_];
    const Vec2 offset = point_ - cell.centre;
    const float centre = centre_heights_[cell_];
    int last = cell.corners.back();
    for (const int next : cell.corners) {
      const Vec2 a = graph_.corners[last].position - cell.centre;
      const Vec2 b = graph_.corners[next].position - cell.centre;
      const float area = cross(a, b);
      if (area > 1e-4F && cross(a, offset) >= 0 && cross(offset, b) >= 0) {
        return centre + ((corner_heights_[last] - centre) * cross(offset, b) +
                         (corner_heights_[next] - centre) * cross(a, offset)) /
                            area;
      }
      last = next;
    }
    return centre;
  }

  bool in_river() const {
    return std::ranges::any_of(rivers_[cell_], [&](const Footprint& river) { return river.covers(point_); });
  }

 private:
  /// The stretches that start at a cell's corners, or one edge away from them.
  std::vector<Footprint> rivers_near(const Voronoi::Cell& cell) const {
    std::vector<Footprint> rivers;
    const auto add_from = [&](int index) {
      const Geography::Corner& corner = geography_.corners[index];
      if (corner.river == 0) return;
      const float half_width = std::min(3.F, 0.35F + 0.55F * std::sqrt(static_cast<float>(corner.river)));
      rivers.push_back(
          {graph_.corners[index].position, graph_.corners[corner.downstream].position, half_width});
    };
    for (const int corner : cell.corners) {
      add_from(corner);
      for (const int neighbour : graph_.corners[corner].neighbours) {
        if (std::ranges::find(cell.corners, neighbour) == cell.corners.end()) add_from(neighbour);
      }
    }
    return rivers;
  }

  const Geography& geography_;
  const Voronoi& graph_;
  float size_;
  SmoothNoise nudge_x_, nudge_z_;
  std::vector<float> corner_heights_, centre_heights_;
  std::vector<std::vector<Footprint>> rivers_;  ///< By cell.
  Vec2 point_{};
  int cell_ = 0;
};

/// Rounds off the creases between triangles. `fixed` vertices and the border stay as they are.
void smooth(Terrain& terrain, const std::vector<bool>& fixed) {
  const int stride = terrain.columns + 1;
  for (int pass = 0; pass < smoothing_passes; ++pass) {
    const std::vector<float> old = terrain.heights;
    for (int row = 1; row < terrain.rows; ++row) {
      for (int at = terrain.vertex(1, row); at < terrain.vertex(terrain.columns, row); ++at) {
        if (!fixed[at])
          terrain.heights[at] =
              (old[at] + old[at - 1] + old[at + 1] + old[at - stride] + old[at + stride]) / 5;
      }
    }
  }
}

}  // namespace

Surface rasterise(const Geography& geography, const Island& island, Random& random) {
  Terrain terrain = Terrain::flat(island.size, island.size);
  const Grid grid = Grid::of(terrain);
  std::vector<float> cells(grid.count());
  std::vector<float> elevation(grid.count());
  std::vector<float> moisture(grid.count());
  std::vector<bool> under_water(terrain.heights.size());

  Sampler sampler(geography, island, random);
  grid.for_cells({0, 0}, terrain.size(), [&](int column, int row) {
    sampler.move_to(grid.centre(column, row));
    const Geography::Cell& source = geography.cells[sampler.cell()];
    const int cell = grid.index(column, row);
    const bool land = source.water == Water::none;
    const bool river = land && sampler.in_river();
    terrain.water[cell] = river ? Water::river : source.water;
    terrain.biomes[cell] = source.biome;
    cells[cell] = static_cast<float>(sampler.cell());
    elevation[cell] = source.elevation;
    moisture[cell] = source.moisture;

    // A vertex gets the mean of its four cells, unless one of them is under level water.
    const float height =
        land ? std::max(0.F, sampler.height() - (river ? river_depth : 0)) : sampler.water_level();
    for (const int vertex : {terrain.vertex(column, row), terrain.vertex(column + 1, row),
                             terrain.vertex(column, row + 1), terrain.vertex(column + 1, row + 1)}) {
      if (!land) {
        terrain.heights[vertex] = height;
        under_water[vertex] = true;
      } else if (!under_water[vertex]) {
        terrain.heights[vertex] += height / 4;
      }
    }
  });
  smooth(terrain, under_water);

  if (const float highest = std::ranges::max(terrain.heights); highest > 0) {
    for (float& height : terrain.heights) height *= island.peak / highest;
  }
  Surface surface{std::move(terrain), {}};
  surface.layers.push_back({"voronoi", std::move(cells)});
  surface.layers.push_back({"elevation", std::move(elevation)});
  surface.layers.push_back({"moisture", std::move(moisture)});
  return surface;
}

}  // namespace holmgang

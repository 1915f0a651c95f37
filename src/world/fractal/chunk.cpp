#include "world/fractal/chunk.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace holmgang {
namespace {

constexpr int chunk_vertices_a_side = chunk_side + 1;

/// Numbers the vertices as triangles come to use them.
class ChunkGridBuilder {
 public:
  using Corner = std::array<int, 2>;

  void add(Corner a, Corner b, Corner c) {
    grid_.triangles.push_back({index_of(a), index_of(b), index_of(c)});
  }
  ChunkGrid finish() { return std::move(grid_); }

 private:
  std::uint16_t index_of(Corner corner) {
    int& index = indices_[corner[1] * chunk_vertices_a_side + corner[0]];
    if (index < 0) {
      index = static_cast<int>(grid_.vertices.size());
      grid_.vertices.push_back({static_cast<std::uint8_t>(corner[0]), static_cast<std::uint8_t>(corner[1])});
    }
    return static_cast<std::uint16_t>(index);
  }

  ChunkGrid grid_;
  std::vector<int> indices_ = std::vector(chunk_vertices_a_side * chunk_vertices_a_side, -1);
};

/// Fills the strip between one side of the rim and the coarse vertices inside it, with a fan around each of
/// those.
void stitch_chunk_side(ChunkGridBuilder& builder, int step, int quarter_turns) {
  const auto turned = [&](int along, int inward) {
    ChunkGridBuilder::Corner corner{along, inward};
    for (int turn = 0; turn < quarter_turns; ++turn) corner = {chunk_side - corner[1], corner[0]};
    return corner;
  };
  int rim = 0;
  for (int hub = step; hub < chunk_side; hub += step) {
    const bool is_last = hub + step == chunk_side;
    for (; rim < (is_last ? chunk_side : hub + step / 2); ++rim)
      builder.add(turned(rim, 0), turned(hub, step), turned(rim + 1, 0));
    if (!is_last) builder.add(turned(rim, 0), turned(hub, step), turned(hub + step, step));
  }
}

ChunkGrid build_chunk_grid(int step) {
  ChunkGridBuilder builder;
  const int margin = step == 1 ? 0 : step;
  for (int z = margin; z < chunk_side - margin; z += step) {
    for (int x = margin; x < chunk_side - margin; x += step) {
      builder.add({x, z}, {x + step, z + step}, {x + step, z});
      builder.add({x, z}, {x, z + step}, {x + step, z + step});
    }
  }
  for (int side = 0; side < 4 && margin > 0; ++side) stitch_chunk_side(builder, step, side);
  return builder.finish();
}

}  // namespace

ChunkPlace ChunkPlace::around(double world_x, double world_z) {
  return {static_cast<std::int64_t>(std::floor(world_x / chunk_side)),
          static_cast<std::int64_t>(std::floor(world_z / chunk_side))};
}

double ChunkPlace::distance_from(double world_x, double world_z) const {
  const auto gap = [](std::int64_t chunk, double point) {
    const auto start = static_cast<double>(chunk * chunk_side);
    return point - std::clamp(point, start, start + chunk_side);
  };
  const double along_x = gap(x, world_x);
  const double along_z = gap(z, world_z);
  return std::sqrt(along_x * along_x + along_z * along_z);
}

const ChunkGrid& ChunkGrid::of(int step) {
  static const std::map<int, ChunkGrid> grids = [] {
    std::map<int, ChunkGrid> all;
    for (const int each : detail_steps) all[each] = build_chunk_grid(each);
    return all;
  }();
  return grids.at(step);
}

std::vector<float> chunk_levels(const Landscape& landscape, ChunkPlace place, int step) {
  const ChunkGrid& grid = ChunkGrid::of(step);
  const std::int64_t left = place.x * chunk_side;
  const std::int64_t top = place.z * chunk_side;
  const int across = chunk_side / step + 1;
  const std::vector<float> coarse = landscape.levels({left, top, across, across, step});
  const std::array rows{landscape.levels({left, top, chunk_vertices_a_side, 1}),
                        landscape.levels({left, top + chunk_side, chunk_vertices_a_side, 1})};
  const std::array columns{landscape.levels({left, top, 1, chunk_vertices_a_side}),
                           landscape.levels({left + chunk_side, top, 1, chunk_vertices_a_side})};
  std::vector<float> levels;
  levels.reserve(grid.vertices.size());
  for (const auto& [x, z] : grid.vertices) {
    if (x % step != 0) {
      levels.push_back(rows[z / chunk_side][x]);
    } else if (z % step != 0) {
      levels.push_back(columns[x / chunk_side][z]);
    } else {
      levels.push_back(coarse[z / step * across + x / step]);
    }
  }
  return levels;
}

std::vector<ChunkDetail> chunks_in_reach(double world_x, double world_z, double reach) {
  // A step in proportion to the distance keeps triangles about the same size on the screen.
  constexpr std::array<double, detail_steps.size() - 1> shares_of_reach{0.07, 0.2, 0.35, 0.5, 0.65, 0.8};
  const ChunkPlace first = ChunkPlace::around(world_x - reach, world_z - reach);
  const ChunkPlace last = ChunkPlace::around(world_x + reach, world_z + reach);
  std::vector<ChunkDetail> chunks;
  for (std::int64_t z = first.z; z <= last.z; ++z) {
    for (std::int64_t x = first.x; x <= last.x; ++x) {
      const double share = ChunkPlace{x, z}.distance_from(world_x, world_z) / reach;
      const auto level = std::ranges::upper_bound(shares_of_reach, share) - shares_of_reach.begin();
      if (share <= 1) chunks.push_back({{x, z}, detail_steps[level]});
    }
  }
  std::ranges::sort(chunks, {}, [&](const ChunkDetail& chunk) {
    return std::pair(chunk.place.distance_from(world_x, world_z), chunk.place);
  });
  return chunks;
}

}  // namespace holmgang

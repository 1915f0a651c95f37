#include "holmgang/world/field.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "holmgang/core/limits.hpp"
#include "holmgang/world/grid.hpp"

namespace holmgang {
namespace {

/// At density 1.
constexpr float wall_metres_per_square_metre = 0.035F;
constexpr float wall_thickness = 0.8F;
/// Rays search as far around them as the largest object is wide, so walls are made of short pieces.
constexpr float wall_piece = 4.5F;
/// Between two walls, and from a wall to the edge. It is wide enough for a vehicle.
constexpr float passage_width = 5;
constexpr float attempts_per_piece = 100;
constexpr Colour stone = 0x8f8a80;

/// The ends and bends of a wall, as offsets from the centre of the map.
using WallLine = std::vector<Vec2>;

WallLine random_wall(Vec2 reach, Random& random) {
  const float x = random.uniform(-reach.x, reach.x);
  WallLine line{{x, random.uniform(-reach.y, reach.y)}};
  float direction = random.direction();
  const int pieces = 2 + random.below(3);
  const int bend_at = 1 + random.below(pieces);
  const float bend = std::array{-90.F, -45.F, 45.F, 90.F}.at(random.below(4));
  for (int piece = 0; piece < pieces; ++piece) {
    if (piece == bend_at) direction += bend;
    line.push_back(line.back() + heading(direction) * wall_piece);
  }
  return line;
}

/// The walls so far, and the room that they leave.
class Yard {
 public:
  Yard(const Terrain& terrain, int symmetry)
      : terrain_(terrain),
        centre_(terrain.size() / 2.F),
        symmetry_(symmetry),
        grid_(Grid::over(terrain.size(), 2 * passage_width)),
        nearby_(grid_.count()) {}

  /// With symmetry, only the circle that fits into the map can be used.
  float area() const {
    return symmetry_ == 1 ? 4 * centre_.x * centre_.y : static_cast<float>(pi) * radius() * radius();
  }

  /// Adds the wall and its copies if there is room. Since all is symmetric, the copies then have room too.
  std::vector<WallLine> claim(const WallLine& line) {
    if (!std::ranges::all_of(line, [&](Vec2 offset) { return is_inside(offset); })) return {};
    std::vector<WallLine> copies(symmetry_);
    for (int copy = 0; copy < symmetry_; ++copy) {
      for (const Vec2 offset : line)
        copies[copy].push_back(
            centre_ + rotated(offset, 360.F * static_cast<float>(copy) / static_cast<float>(symmetry_)));
    }
    if (!has_room(copies)) return {};
    for (const WallLine& copy : copies) {
      for (const Footprint& piece : pieces_of(copy)) {
        grid_.for_cells_near(piece, passage_width, [&](int column, int row) {
          nearby_[grid_.index(column, row)].push_back(piece);
        });
      }
    }
    return copies;
  }

 private:
  static std::vector<Footprint> pieces_of(const WallLine& line) {
    std::vector<Footprint> pieces;
    for (std::size_t i = 1; i < line.size(); ++i) pieces.push_back({line[i - 1], line[i], wall_thickness});
    return pieces;
  }

  float radius() const { return std::min(centre_.x, centre_.y); }

  bool is_inside(Vec2 offset) const {
    if (symmetry_ > 1) return glm::length(offset) < radius() - passage_width;
    return std::abs(offset.x) < centre_.x - passage_width && std::abs(offset.y) < centre_.y - passage_width;
  }

  /// A piece is shorter than a passage is wide, so two that cross also have ends too near each other.
  bool has_room(const std::vector<WallLine>& copies) const {
    for (const Vec2 point : copies.front()) {
      const auto crowds = [&](const Footprint& piece) { return piece.covers(point, passage_width); };
      if (std::ranges::any_of(nearby_[grid_.index_at(point)], crowds)) return false;
      for (const WallLine& copy : std::span(copies).subspan(1)) {
        if (std::ranges::any_of(pieces_of(copy), crowds)) return false;
      }
    }
    return std::ranges::all_of(copies, [&](const WallLine& copy) {
      return std::ranges::all_of(copy,
                                 [&](Vec2 point) { return terrain_.walkable(terrain_.cell_at(point)); });
    });
  }

  const Terrain& terrain_;
  Vec2 centre_;
  int symmetry_;
  Grid grid_;
  std::vector<std::vector<Footprint>> nearby_;
};

}  // namespace

void Flat::fields(Fields& f) {
  f("size", size).range(20, limits::map_side).unit("m").help("Side of the map");
}

Surface Flat::generate(Seed /*seed*/) const { return {Terrain::flat(size, size)}; }

void Walls::fields(Fields& f) {
  f("density", density)
      .range(0, 10)
      .help("1 gives 35 m of wall for each 1,000 square metres, as far as it fits");
  f("symmetry", symmetry)
      .range(1, 12)
      .help("Copies of each wall around the centre; a game picks one that suits its players");
  f("wall_height", wall_height).range(0.5, 20).unit("m").help("Height of the walls");
}

std::vector<Object> Walls::generate(const Terrain& terrain, Seed seed) const {
  Random random(seed);
  Yard yard(terrain, symmetry);
  // More than this never fits, so trying for it would only take time.
  constexpr float densest = 4;
  const float pieces = std::min(density, densest) * wall_metres_per_square_metre * yard.area() / wall_piece;
  std::vector<Object> walls;
  for (int left = static_cast<int>(attempts_per_piece * pieces) / symmetry;
       left > 0 && static_cast<float>(walls.size()) < pieces; --left) {
    for (const WallLine& line : yard.claim(random_wall(terrain.size() / 2.F, random))) {
      for (std::size_t i = 1; i < line.size(); ++i) {
        // Pieces overlap, so that a bend has no gap.
        walls.push_back({.kind = ObjectKind::wall,
                         .position = terrain.surface_at((line[i - 1] + line[i]) / 2.F),
                         .bearing = bearing_of(line[i] - line[i - 1]),
                         .slab = {wall_piece + wall_thickness, wall_height, wall_thickness},
                         .colour = stone});
      }
    }
  }
  return walls;
}

}  // namespace holmgang

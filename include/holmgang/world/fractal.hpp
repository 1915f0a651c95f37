#pragma once

#include <functional>

#include "holmgang/world/generator.hpp"

// Terrain without end, and the two generators that cut a map out of it.
namespace holmgang {

/// Every `step`th vertex of the world's 1 m grid, from (x, z) on.
struct Lattice {
  std::int64_t x = 0, z = 0;
  int columns = 1, rows = 1;  ///< Of vertices.
  int step = 1;
};

/// How noise becomes ground. A level runs from 0, the deepest water, to 1, the highest peak.
struct Contours {
  float height = 26;
  float curve = 0.6F;
  float sea_level = 0.25F;
  float falloff = 0;
  int offset_x = 0, offset_z = 0;

  void fields(Fields& f);
  /// The share of the way from the shore to the peak. It is negative under water.
  float rise(float level) const { return (level - sea_level) / (1 - sea_level); }
  /// Water stands at 0.
  float height_of(float level) const;
  Biome biome_of(float level) const;
};

/// A pure function from a vertex to its level: the same bits whatever lattice it is asked for in, on any
/// thread.
class Landscape {
 public:
  /// Gives a value for each vertex, row by row, with mean 0 and a standard deviation near 1.
  using Noise = std::function<std::vector<float>(const Lattice&)>;

  Landscape(Noise noise, const Contours& contours) : noise_(std::move(noise)), contours_(contours) {}

  const Contours& contours() const { return contours_; }
  /// Row by row.
  std::vector<float> levels(Lattice lattice) const;
  /// The cells between the vertices of a lattice, moved to the origin.
  Terrain terrain(const Lattice& lattice) const;
  /// Of the square from the origin to (size, size), sunk towards its edges by the falloff.
  std::vector<float> bounded_levels(int size) const;
  /// A map of that square, with its levels as the layer `heightmap`.
  Surface bounded(int size) const;

 private:
  Noise noise_;
  Contours contours_;
};

/// Octaves of Perlin's improved noise.
struct Perlin {
  int size = 300;
  float scale = 160;
  int octaves = 8;
  float persistence = 0.5F;
  float lacunarity = 2;
  Contours contours;

  void fields(Fields& f);
  Landscape endless(Seed seed) const;
  Surface generate(Seed seed) const { return endless(seed).bounded(size); }
};

/// Diamond and square steps between random corners that are 2^iterations metres apart.
struct DiamondSquare {
  int size = 300;
  int iterations = 7;
  float roughness = 0.5F;
  Contours contours;

  void fields(Fields& f);
  Landscape endless(Seed seed) const;
  Surface generate(Seed seed) const { return endless(seed).bounded(size); }
};

}  // namespace holmgang

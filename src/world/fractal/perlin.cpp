#include "world/fractal/perlin.hpp"

#include <cmath>

#include "holmgang/core/limits.hpp"
#include "holmgang/world/fractal.hpp"

namespace holmgang {
namespace {

/// Ken Perlin's table, from his reference implementation of improved noise (2002).
constexpr std::array<std::uint8_t, 256> perlin_permutation{
    151, 160, 137, 91,  90,  15,  131, 13,  201, 95,  96,  53,  194, 233, 7,   225, 140, 36,  103, 30,
    69,  142, 8,   99,  37,  240, 21,  10,  23,  190, 6,   148, 247, 120, 234, 75,  0,   26,  197, 62,
    94,  252, 219, 203, 117, 35,  11,  32,  57,  177, 33,  88,  237, 149, 56,  87,  174, 20,  125, 136,
    171, 168, 68,  175, 74,  165, 71,  134, 139, 48,  27,  166, 77,  146, 158, 231, 83,  111, 229, 122,
    60,  211, 133, 230, 220, 105, 92,  41,  55,  46,  245, 40,  244, 102, 143, 54,  65,  25,  63,  161,
    1,   216, 80,  73,  209, 76,  132, 187, 208, 89,  18,  169, 200, 196, 135, 130, 116, 188, 159, 86,
    164, 100, 109, 198, 173, 186, 3,   64,  52,  217, 226, 250, 124, 123, 5,   202, 38,  147, 118, 126,
    255, 82,  85,  212, 207, 206, 59,  227, 47,  16,  58,  17,  182, 189, 28,  42,  223, 183, 170, 213,
    119, 248, 152, 2,   44,  154, 163, 70,  221, 153, 101, 155, 167, 43,  172, 9,   129, 22,  39,  253,
    19,  98,  108, 110, 79,  113, 224, 232, 178, 185, 112, 104, 218, 246, 97,  228, 251, 34,  242, 193,
    238, 210, 144, 12,  191, 179, 162, 241, 81,  51,  145, 235, 249, 14,  239, 107, 49,  192, 214, 31,
    181, 199, 106, 157, 184, 84,  204, 176, 115, 121, 50,  45,  127, 4,   150, 254, 138, 236, 205, 93,
    222, 114, 67,  29,  24,  72,  243, 141, 128, 195, 78,  66,  215, 61,  156, 180};

/// Towards the twelve edges of a cube. Four come twice, so that four bits choose one.
constexpr std::array<std::array<double, 3>, 16> perlin_gradients{{{1, 1, 0},
                                                                  {-1, 1, 0},
                                                                  {1, -1, 0},
                                                                  {-1, -1, 0},
                                                                  {1, 0, 1},
                                                                  {-1, 0, 1},
                                                                  {1, 0, -1},
                                                                  {-1, 0, -1},
                                                                  {0, 1, 1},
                                                                  {0, -1, 1},
                                                                  {0, 1, -1},
                                                                  {0, -1, -1},
                                                                  {1, 1, 0},
                                                                  {0, -1, 1},
                                                                  {-1, 1, 0},
                                                                  {0, -1, -1}}};

/// The standard deviation of one octave.
constexpr double perlin_deviation = 0.27;
/// The noise repeats after 256 cells on each axis. A plane that cuts through it at a slant does not.
constexpr double slant_along_x = 0.0618034, slant_along_z = 0.0414214;

/// A coordinate as a cell of the noise and a place within it.
struct NoiseAxis {
  unsigned cell;
  double within, weight;

  explicit NoiseAxis(double coordinate) {
    auto whole = static_cast<std::int64_t>(coordinate);
    if (static_cast<double>(whole) > coordinate) --whole;
    cell = static_cast<unsigned>(whole);
    within = coordinate - static_cast<double>(whole);
    weight = within * within * within * (within * (within * 6 - 15) + 10);
  }

  /// Between `side(0)` and `side(1)`.
  double blend(const auto& side) const {
    const double first = side(0U);
    return first + weight * (side(1U) - first);
  }
};

unsigned permuted(unsigned index) { return perlin_permutation[index & 255U]; }

struct Octave {
  double frequency = 0, amplitude = 0;
  std::array<double, 3> offset{};

  double at(std::int64_t x, std::int64_t z) const {
    const double u = static_cast<double>(x) * frequency;
    const double v = static_cast<double>(z) * frequency;
    return amplitude *
           improved_noise(offset[0] + u, offset[1] + slant_along_x * u + slant_along_z * v, offset[2] + v);
  }
};

}  // namespace

double improved_noise(double x, double y, double z) {
  const NoiseAxis a(x);
  const NoiseAxis b(y);
  const NoiseAxis c(z);
  return a.blend([&](unsigned i) {
    const unsigned after_x = permuted(a.cell + i);
    return b.blend([&](unsigned j) {
      const unsigned after_y = permuted(after_x + b.cell + j);
      return c.blend([&](unsigned k) {
        const auto& gradient = perlin_gradients[permuted(after_y + c.cell + k) & 15U];
        return gradient[0] * (a.within - i) + gradient[1] * (b.within - j) + gradient[2] * (c.within - k);
      });
    });
  });
}

void Perlin::fields(Fields& f) {
  f("size", size).range(50, limits::map_side).unit("m").help("Side of the square map");
  f("scale", scale).range(10, 2000).unit("m").help("Width of a cell of the first octave");
  f("octaves", octaves).range(1, 12).help("Layers of noise, each finer than the one before");
  f("persistence", persistence).range(0, 1).help("Amplitude of an octave, as a share of the one before");
  f("lacunarity", lacunarity).range(1, 4).help("Frequency of an octave, as a multiple of the one before");
  contours.fields(f);
}

Landscape Perlin::endless(Seed seed) const {
  Random random(seed);
  std::vector<Octave> layers;
  double variance = 0;
  for (Octave next{1.0 / scale, 1}; std::ssize(layers) < octaves;) {
    for (double& offset : next.offset) offset = random.uniform(0, 256);
    layers.push_back(next);
    variance += next.amplitude * next.amplitude;
    next.frequency *= lacunarity;
    next.amplitude *= persistence;
  }
  const auto noise = [layers, deviation = perlin_deviation * std::sqrt(variance)](const Lattice& lattice) {
    std::vector<float> values;
    values.reserve(static_cast<std::size_t>(lattice.columns) * lattice.rows);
    for (int row = 0; row < lattice.rows; ++row) {
      for (int column = 0; column < lattice.columns; ++column) {
        double sum = 0;
        for (const Octave& octave : layers)
          sum += octave.at(lattice.x + column * lattice.step, lattice.z + row * lattice.step);
        values.push_back(static_cast<float>(sum / deviation));
      }
    }
    return values;
  };
  return {noise, contours};
}

}  // namespace holmgang

// A map generator added from outside Holmgang:
//
//   dunes map generate dunes --set height=4 -o dunes.hmap
//   dunes match paintbol heuristic basic --map dunes

#include <holmgang/built_ins.hpp>
#include <holmgang/cli.hpp>
#include <holmgang/world/woods.hpp>

using namespace holmgang;

/// Parallel ridges of sand, with grass between them.
struct Dunes {
  int size = 150;
  float height = 3;

  void fields(Fields& f) {
    f("size", size).range(50, 1000).unit("m").help("The side of the map");
    f("height", height).range(0, 6).unit("m").help("From trough to crest");
  }

  Surface generate(Seed seed) const {
    constexpr float wavelength = 40;
    const Vec2 wind = heading(Random(seed).direction());
    Terrain terrain = Terrain::flat(size, size);
    for (int row = 0; row <= size; ++row) {
      for (int column = 0; column <= size; ++column) {
        // Unlike std::sin, sin_degrees gives the same bits everywhere.
        const float rise = (1 + sin_degrees(glm::dot(Vec2(column, row), wind) / wavelength * 360)) / 2;
        terrain.heights[terrain.vertex(column, row)] = rise * height;
        if (row < size && column < size && rise > 0.3F)
          terrain.biomes[terrain.cell(column, row)] = Biome::subtropical_desert;
      }
    }
    return {terrain, {}};
  }
};

int main(int argc, char** argv) {
  Registry registry = built_ins();
  // A generator is one struct for the ground and one for the objects. Holmgang's own Woods plants by biome.
  registry.add_generator<Dunes, Woods>("dunes", "Ridges of sand");
  return run_cli(registry, argc, argv);
}

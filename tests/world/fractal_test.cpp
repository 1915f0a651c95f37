#include "holmgang/world/fractal.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <fstream>
#include <future>
#include <map>

#include "holmgang/built_ins.hpp"
#include "holmgang/core/error.hpp"
#include "holmgang/world/advice.hpp"
#include "holmgang/world/navmesh.hpp"
#include "support/public_data.hpp"
#include "world/fractal/chunk.hpp"
#include "world/fractal/diamond_square.hpp"
#include "world/fractal/perlin.hpp"

namespace holmgang {
namespace {

TEST(PerlinNoise, MatchesTheReferenceValues) {
  EXPECT_NEAR(improved_noise(3.14, 42, 7), 0.13691995878400012, 1e-14);
  const auto data = test::public_data("noise");
  if (!data) GTEST_SKIP() << test::no_public_data;
  std::ifstream file(*data / "perlin_improved.csv");
  std::string header;
  std::getline(file, header);
  int count = 0;
  char comma = 0;
  for (double x = 0, y = 0, z = 0, noise = 0; file >> x >> comma >> y >> comma >> z >> comma >> noise;
       ++count)
    EXPECT_NEAR(improved_noise(x, y, z), noise, 1e-14) << x << ", " << y << ", " << z;
  EXPECT_EQ(count, 10);
}

TEST(PerlinNoise, DoesNotRepeatWithItsTable) {
  const Landscape landscape = Perlin{.scale = 16}.endless(1);
  EXPECT_GT(std::abs(landscape.levels({})[0] - landscape.levels({.x = 16 * 256})[0]), 1e-3);
}

TEST(DiamondSquareSteps, DisplaceTheMeanOfFourByUpToTheRoughnessToThePowerOfTheIteration) {
  constexpr int iterations = 3;
  constexpr int side = 97;
  const std::vector<float> values = DiamondSquareField(iterations, 0.6F, 5).values({-48, -48, side, side});
  const auto at = [&](int x, int z) { return values[z * side + x]; };
  float bound = 1;
  for (int half = 1 << (iterations - 1); half >= 1; half /= 2) {
    bound *= 0.6F;
    std::vector<float> diamonds;
    std::vector<float> squares;
    for (int z = half; z < side - half; z += half) {
      for (int x = half; x < side - half; x += half) {
        const int odd = x / half % 2 + z / half % 2;
        const float corners =
            at(x - half, z - half) + at(x + half, z - half) + at(x - half, z + half) + at(x + half, z + half);
        const float sides = at(x - half, z) + at(x + half, z) + at(x, z - half) + at(x, z + half);
        if (odd == 2) diamonds.push_back(at(x, z) - corners / 4);
        if (odd == 1) squares.push_back(at(x, z) - sides / 4);
      }
    }
    for (const std::vector<float>& displacements : {diamonds, squares}) {
      EXPECT_NEAR(std::ranges::min(displacements), -0.95 * bound, 0.0501 * bound);
      EXPECT_NEAR(std::ranges::max(displacements), 0.95 * bound, 0.0501 * bound);
    }
  }
}

TEST(ChunkGrids, CoverTheChunkOnceAndEndInTheSameRim) {
  for (const int step : detail_steps) {
    const ChunkGrid& grid = ChunkGrid::of(step);
    const int inner = chunk_side / step - 1;
    EXPECT_EQ(grid.vertices.size(), inner * inner + 4 * chunk_side);
    // An edge inside is run along once each way, which leaves only the rim.
    std::vector<int> forwards;
    std::vector<int> backwards;
    const auto point = [&](int vertex) { return Vec2(grid.vertices[vertex][0], grid.vertices[vertex][1]); };
    double area = 0;
    int rim_edges = 0;
    for (const auto& corners : grid.triangles) {
      const float doubled =
          cross(point(corners[2]) - point(corners[0]), point(corners[1]) - point(corners[0]));
      ASSERT_GT(doubled, 0) << step;
      area += doubled / 2;
      for (int side = 0; side < 3 && step > 2; ++side) {
        const int from = corners[side];
        const int to = corners[(side + 1) % 3];
        const Vec2 middle = (point(from) + point(to)) / 2.F;
        if (std::min(middle.x, middle.y) == 0 || std::max(middle.x, middle.y) == chunk_side) {
          ++rim_edges;
        } else {
          forwards.push_back(from * 20'000 + to);
          backwards.push_back(to * 20'000 + from);
        }
      }
    }
    EXPECT_EQ(area, chunk_side * chunk_side);
    EXPECT_EQ(rim_edges, step > 2 ? 4 * chunk_side : 0);
    std::ranges::sort(forwards);
    std::ranges::sort(backwards);
    EXPECT_EQ(forwards, backwards) << step;
  }
}

TEST(ChunksInReach, ComeNearestFirstAndMeetEveryLevelOfDetail) {
  const std::vector<ChunkDetail> chunks = chunks_in_reach(-100'000, 70, 1100);
  EXPECT_EQ(chunks.front().place, (ChunkPlace{-417, 0}));
  EXPECT_TRUE(std::ranges::is_sorted(chunks, {}, &ChunkDetail::step));
  for (const int step : detail_steps) EXPECT_GT(std::ranges::count(chunks, step, &ChunkDetail::step), 0);
  for (int bearing = 0; bearing < 360; bearing += 5) {
    const Vec2 edge = heading(static_cast<float>(bearing)) * 1099.F;
    const ChunkPlace place = ChunkPlace::around(-100'000.0 + edge.x, 70.0 + edge.y);
    EXPECT_EQ(std::ranges::count(chunks, place, &ChunkDetail::place), 1) << bearing;
  }
}

class FractalGenerator : public testing::TestWithParam<const char*> {
 protected:
  Registry registry = built_ins();
  const MapGenerator& generator = registry.generator(GetParam());
};

TEST_P(FractalGenerator, ChunksOfAnyLevelsMadeOnOtherThreadsJoinExactly) {
  const Landscape landscape = generator.endless({}, 3);
  for (const ChunkPlace first : {ChunkPlace{-1, -1}, {416, -417}, {-4'000'000, 9'000'000}}) {
    const std::array<std::pair<ChunkPlace, int>, 4> chunks{{{{first.x + 1, first.z + 1}, 6},
                                                            {first, first.x == -1 ? 1 : 8},
                                                            {{first.x, first.z + 1}, 10},
                                                            {{first.x + 1, first.z}, 12}}};
    std::vector<std::future<std::vector<float>>> made;
    made.reserve(chunks.size());
    for (const auto& [place, step] : chunks)
      made.push_back(std::async(std::launch::async, chunk_levels, landscape, place, step));
    std::map<std::pair<std::int64_t, std::int64_t>, float> seams;
    int shared = 0;
    for (std::size_t chunk = 0; chunk < chunks.size(); ++chunk) {
      const auto [place, step] = chunks[chunk];
      const std::vector<float> levels = made[chunk].get();
      for (std::size_t vertex = 0; vertex < levels.size(); ++vertex) {
        const auto [x, z] = ChunkGrid::of(step).vertices[vertex];
        if (x % chunk_side != 0 && z % chunk_side != 0) continue;
        const auto [seam, is_new] =
            seams.emplace(std::pair(place.x * chunk_side + x, place.z * chunk_side + z), levels[vertex]);
        ASSERT_EQ(seam->second, levels[vertex]);
        shared += is_new ? 0 : 1;
      }
    }
    EXPECT_EQ(shared, 4 * chunk_side + 3);
  }
}

TEST_P(FractalGenerator, EveryLevelOfDetailKeepsVerticesOfTheOneLandscape) {
  const Landscape landscape = generator.endless({{"offset_x", "-7"}}, 4);
  for (const int step : detail_steps) {
    const std::vector<float> levels = chunk_levels(landscape, {-2, 5}, step);
    for (std::size_t vertex = 0; vertex < levels.size(); vertex += levels.size() / 50) {
      const auto [x, z] = ChunkGrid::of(step).vertices[vertex];
      ASSERT_EQ(levels[vertex], landscape.levels({-2 * chunk_side + x, 5 * chunk_side + z})[0]) << step;
    }
  }
}

TEST_P(FractalGenerator, IsAsSmoothFarOutAsAtTheOrigin) {
  const Landscape landscape = generator.endless({}, 5);
  const auto bumpiness = [&](std::int64_t x) {
    const std::vector<float> line = landscape.levels({x, -x, 4000, 1});
    double sum = 0;
    for (std::size_t i = 2; i < line.size(); ++i) sum += std::abs(line[i] - 2 * line[i - 1] + line[i - 2]);
    return sum;
  };
  for (const std::int64_t x : {100'000, 1'000'000'000}) EXPECT_NEAR(bumpiness(x) / bumpiness(0), 1, 0.25);
}

TEST_P(FractalGenerator, HasEveryColourBandAndAboutASixthOfWater) {
  const Terrain terrain = generator.endless({}, 6).terrain({0, 0, 61, 61, 27});
  for (const Biome biome :
       {Biome::ocean, Biome::lake, Biome::beach, Biome::grassland, Biome::bare, Biome::snow})
    EXPECT_GT(std::ranges::count(terrain.biomes, biome), 0) << name_of(biome);
  EXPECT_NEAR(static_cast<double>(std::ranges::count(terrain.heights, 0.F)) / (61 * 61), 0.16, 0.06);
}

TEST_P(FractalGenerator, CutsItsMapFromTheEndlessTerrain) {
  const SharedMap map = generator.generate({{"size", "60"}, {"offset_z", "-30"}, {"sea_level", "0"}}, 7);
  const Terrain endless = generator.endless({{"sea_level", "0"}}, 7).terrain({0, -30, 61, 61});
  for (std::size_t vertex = 0; vertex < endless.heights.size(); ++vertex)
    ASSERT_NEAR(map->terrain().heights[vertex], endless.heights[vertex], 0.0051);
  EXPECT_GT(map->objects().size(), 40);
  EXPECT_NE(generator.generate({{"size", "60"}}, 7)->hash(), generator.generate({{"size", "60"}}, 8)->hash());
}

TEST_P(FractalGenerator, FalloffMakesAnIsland) {
  const SharedMap map = generator.generate({{"size", "100"}, {"falloff", "1"}, {"density", "0"}}, 1);
  const Terrain& terrain = map->terrain();
  for (int i = 0; i < 100; ++i) {
    for (const int cell : {terrain.cell(i, 0), terrain.cell(i, 99), terrain.cell(0, i), terrain.cell(99, i)})
      ASSERT_EQ(terrain.water[cell], Water::sea);
  }
  EXPECT_GT(map->walkable_share(), 0.1);
}

TEST_P(FractalGenerator, AMapWithoutGroundIsRefusedWithTheParameterToChange) {
  const auto refusal = [&](Settings settings) -> std::string {
    settings.insert(settings.end(), {{"size", "50"}, {"density", "0"}});
    return how_to_gain_ground(*generator.generate(settings, 2));
  };
  EXPECT_EQ(refusal({{"sea_level", "0.9"}, {"falloff", "1"}}),
            "make it with a lower sea_level (100% is water) or larger size");
  EXPECT_THAT(refusal({{"sea_level", "0"}, {"height", "300"}, {"curve", "0"}}),
              testing::MatchesRegex("make it with a lower height .[0-9]+% is too steep. or larger size"));
  const SharedMap sea = generator.generate({{"size", "50"}, {"sea_level", "0.9"}, {"falloff", "1"}}, 2);
  EXPECT_THAT([&] { NavMesh(*sea, 0.35F); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("lower sea_level")));
}

INSTANTIATE_TEST_SUITE_P(Both, FractalGenerator, testing::Values("perlin", "diamond-square"));

TEST(EndlessTerrain, IsRefusedByOtherGenerators) {
  EXPECT_THROW(built_ins().generator("island").endless({}, 1), InputError);
}

}  // namespace
}  // namespace holmgang

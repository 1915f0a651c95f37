#include <algorithm>
#include <bit>

#include "holmgang/core/random.hpp"
#include "support/scratch.hpp"
#include "world/import/heightmap.hpp"

namespace holmgang::test {
namespace {

/// A hill from `low` to `high`, in whole numbers.
std::vector<float> raw_hill(int width, int rows, float low, float high) {
  std::vector<float> samples;
  for (int z = 0; z < rows; ++z) {
    for (int x = 0; x < width; ++x) {
      const Vec2 away = Vec2(x, z) / Vec2(width, rows) - Vec2(0.45F, 0.4F);
      samples.push_back(std::round(low + (high - low) / (1 + 20 * glm::dot(away, away))));
    }
  }
  return samples;
}

std::vector<float> roughened(std::vector<float> samples, int by) {
  Random random(1);
  for (float& sample : samples) sample += static_cast<float>(random.below(by));
  return samples;
}

template <class T>
std::string raw_file_of(const std::vector<float>& samples, std::endian order = std::endian::little) {
  std::string bytes;
  for (const float sample : samples) {
    auto each = std::bit_cast<std::array<char, sizeof(T)>>(static_cast<T>(sample));
    if (order != std::endian::native) std::ranges::reverse(each);
    bytes.append(each.begin(), each.end());
  }
  return bytes;
}

std::vector<float> raw_samples(const std::string& bytes, const HeightmapFormat& format = {}) {
  return decode_heightmap(bytes, "a.RAW", format).samples;
}

std::string raw_refusal(const std::string& bytes, const HeightmapFormat& format = {}) {
  return refusal_of([&] { raw_samples(bytes, format); });
}

TEST(RawHeights, UnitysExportNeedsNoSettingsEvenIfLevelOrWithCliffs) {
  const std::vector<float> hill = raw_hill(33, 33, 0, 65'000);
  std::vector<float> mesa = hill;
  for (float& sample : mesa) sample = sample > 30'000 ? 60'000 : std::round(sample / 20);
  std::vector<float> cliff = hill;
  for (float& sample : cliff) sample = std::round(sample / 10) + (sample > 30'000 ? 59'035.F : 0);
  std::vector<float> terraces = hill;
  for (float& sample : terraces) sample = std::round(std::round(sample / 16'384) * 65'535 / 4);
  std::vector<float> stencil = hill;
  for (float& sample : stencil) sample = sample > 30'000 ? 65'535 : 0;
  for (const std::vector<float>& samples :
       {hill, mesa, cliff, terraces, stencil, roughened(raw_hill(33, 33, 0, 57'000), 8000),
        std::vector<float>(hill.size(), 0), std::vector<float>(hill.size(), 40'000)})
    EXPECT_EQ(raw_samples(raw_file_of<std::uint16_t>(samples)), samples);
  EXPECT_EQ(raw_samples(raw_file_of<std::uint16_t>(hill, std::endian::big)), hill);
}

TEST(RawHeights, OtherLayoutsAreRefusedUntilTheyAreNamed) {
  using enum SampleType;
  const std::vector<float> coast = raw_hill(65, 65, -200, 600);
  const std::vector<float> oblong = raw_hill(128, 32, 7000, 63'000);
  const std::vector<float> low = raw_hill(33, 33, 0, 250);
  struct Case {
    std::string bytes;
    HeightmapFormat format;
    std::vector<float> samples;
  };
  for (const Case& file :
       std::vector<Case>{{raw_file_of<float>(coast), {.type = float32}, coast},
                         {raw_file_of<double>(coast, std::endian::big),
                          {.type = float64, .byte_order = ByteOrder::big},
                          coast},
                         {raw_file_of<std::int16_t>(coast), {.type = int16}, coast},
                         {raw_file_of<std::int16_t>(coast, std::endian::big), {.type = int16}, coast},
                         {raw_file_of<std::int32_t>(coast), {.type = int32, .width = 65}, coast},
                         {raw_file_of<std::uint16_t>(oblong), {.type = uint16, .width = 128}, oblong},
                         {raw_file_of<std::uint8_t>(low), {.type = uint8}, low},
                         {raw_file_of<std::uint8_t>(low) + std::string(low.size(), '\0'),
                          {.type = uint8, .width = 33, .rows = 33},
                          low}}) {
    EXPECT_THAT(raw_refusal(file.bytes), testing::ContainsRegex("set its type.*width.*byte_order"));
    EXPECT_EQ(raw_samples(file.bytes, file.format), file.samples);
  }
  EXPECT_EQ(decode_heightmap(raw_file_of<float>(coast), "a.bin", {.type = float32}).samples, coast);
}

TEST(RawHeights, ASignedCoastIsNeverTakenForUnitysExport) {
  const std::vector<float> rough = roughened(raw_hill(65, 65, -700, 900), 400);
  std::vector<float> level_sea = rough;
  for (float& sample : level_sea) sample = sample < 300 ? -1 : sample;
  for (const std::vector<float>& coast :
       {rough, level_sea, roughened(raw_hill(65, 65, -30'000, 24'000), 8000)}) {
    for (const std::endian order : {std::endian::little, std::endian::big}) {
      const std::string bytes = raw_file_of<std::int16_t>(coast, order);
      EXPECT_THAT(raw_refusal(bytes), testing::HasSubstr("type=int16"));
      EXPECT_EQ(raw_samples(bytes, {.type = SampleType::int16}), coast);
    }
  }
}

TEST(RawHeights, UsualMarkersAreMissingDataUnlessTheLandReachesThem) {
  for (const float marker : {-9999.F, -32'768.F, 32'767.F}) {
    std::vector<float> land = raw_hill(33, 33, 100, 900);
    std::fill_n(land.begin(), 200, marker);
    land[700] = marker;
    EXPECT_THAT(raw_refusal(raw_file_of<std::int16_t>(land)), testing::HasSubstr("type=int16"));
    for (const std::vector<float>& read :
         {raw_samples(raw_file_of<std::int16_t>(land), {.type = SampleType::int16}),
          raw_samples(raw_file_of<float>(land), {.type = SampleType::float32})}) {
      EXPECT_EQ(std::ranges::count_if(read, [](float sample) { return std::isnan(sample); }), 201);
      EXPECT_EQ(read.back(), land.back());
    }
  }
  const std::vector<float> trench{-9999, -9900, -9800, -9700};
  EXPECT_EQ(raw_samples(raw_file_of<float>(trench), {.type = SampleType::float32, .width = 2}), trench);
}

TEST(RawHeights, AnSrtmTileInTheOtherByteOrderIsRefusedUntilThatIsNamed) {
  for (const std::vector<float>& land : {raw_hill(40, 40, 235, 1075), raw_hill(40, 40, 0, 100)}) {
    const std::string bytes = raw_file_of<std::int16_t>(land);
    EXPECT_THAT(refusal_of([&] { decode_heightmap(bytes, "a.hgt"); }),
                testing::HasSubstr("set byte_order=little"));
    EXPECT_EQ(decode_heightmap(bytes, "a.hgt", {.byte_order = ByteOrder::little}).samples, land);
  }
  const std::string noise =
      raw_file_of<std::int16_t>(roughened(std::vector<float>(1600), 900), std::endian::big);
  EXPECT_THAT(refusal_of([&] { decode_heightmap(noise, "a.hgt"); }), testing::HasSubstr("noise"));
}

TEST(RawHeights, ARefusalNamesTheSettingsThatMayReadTheFile) {
  const std::string floats = raw_file_of<float>(raw_hill(33, 33, 0, 900));
  EXPECT_THAT(raw_refusal(floats), testing::HasSubstr("fit type=float32 width=33"));
  for (const char* name : {"a.bil", "a.dat"})
    EXPECT_THAT(refusal_of([&] { decode_heightmap(floats, name); }),
                testing::ContainsRegex("set .* type .*width"));
}

TEST(RawHeights, NoiseIsRefusedWhateverTheSettings) {
  using enum SampleType;
  const std::vector<float> coast = raw_hill(65, 65, -200, 600);
  Random random(1);
  std::vector<float> noise(coast.size());
  for (float& sample : noise) sample = static_cast<float>(random.below(65'536));
  for (const auto& [bytes, format] : std::vector<std::pair<std::string, HeightmapFormat>>{
           {raw_file_of<std::uint16_t>(noise), {}},
           {raw_file_of<std::int16_t>(coast), {.type = uint16}},
           {raw_file_of<std::int16_t>(coast), {.type = int16, .byte_order = ByteOrder::big}},
           {raw_file_of<float>(coast), {.type = uint8, .width = 130}},
           {raw_file_of<std::uint16_t>(raw_hill(128, 32, 7000, 63'000)), {.type = uint16, .width = 64}}})
    EXPECT_THAT(raw_refusal(bytes, format), testing::HasSubstr("noise in place of terrain"));
  EXPECT_THAT(raw_refusal(raw_file_of<std::int16_t>(coast)),
              testing::HasSubstr("type=int16 width=65 byte_order=little is far smoother"));
}

TEST(RawHeights, SettingsMustFitTheFile) {
  const std::string bytes = raw_file_of<std::uint16_t>(raw_hill(33, 33, 0, 900));
  EXPECT_THAT(raw_refusal(bytes.substr(2)), testing::HasSubstr("truncated"));
  EXPECT_THAT(raw_refusal(bytes, {.width = 33}), testing::HasSubstr("needs a type"));
  EXPECT_THAT(raw_refusal(bytes, {.type = SampleType::uint16, .width = 32}),
              testing::HasSubstr("34 rows of 32"));
  EXPECT_THAT(raw_refusal(bytes, {.rows = 34}), testing::HasSubstr("at most 33"));
  EXPECT_THAT(raw_refusal(bytes, {.encoding = ColourEncoding::terrarium}),
              testing::HasSubstr("only for a PNG"));
}

}  // namespace
}  // namespace holmgang::test

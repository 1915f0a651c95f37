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
  for (const std::vector<float>& samples : {hill, mesa, std::vector<float>(hill.size(), 40'000)})
    EXPECT_EQ(raw_samples(raw_file_of<std::uint16_t>(samples)), samples);
  EXPECT_EQ(raw_samples(raw_file_of<std::uint16_t>(hill, std::endian::big)), hill);
}

TEST(RawHeights, OtherLayoutsAreRefusedUntilTheyAreNamed) {
  using enum SampleType;
  const std::vector<float> coast = raw_hill(65, 65, -200, 600);
  const std::vector<float> oblong = raw_hill(128, 32, 7000, 63'000);
  const std::vector<float> low = raw_hill(33, 33, 0, 250);
  std::vector<float> clipped = coast;
  for (float& sample : clipped) sample = sample < 0 ? -9999 : sample;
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
                         {raw_file_of<std::int16_t>(clipped), {.type = int16}, clipped},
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

#include "world/map_picture.hpp"

#include <gtest/gtest.h>
#include <png.h>

#include "world/samples.hpp"

namespace holmgang::test {
namespace {

Vec3 rgb(Colour colour) { return {colour >> 16U & 0xffU, colour >> 8U & 0xffU, colour & 0xffU}; }

class Picture {
 public:
  explicit Picture(const Map& map) : metres_(map.terrain().size()) {
    const std::string bytes = map_picture(map);
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    if (png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()) == 0)
      throw std::runtime_error(image.message);
    image.format = PNG_FORMAT_RGB;
    size_ = {image.width, image.height};
    pixels_.resize(std::size_t{image.width} * image.height);
    if (png_image_finish_read(&image, nullptr, pixels_.data(), 0, nullptr) == 0)
      throw std::runtime_error(image.message);
  }

  Vec2 size() const { return size_; }
  Vec3 at(Vec2 point) const {
    const glm::ivec2 pixel = point / metres_ * size();
    return pixels_.at(pixel.y * size_.x + pixel.x);
  }

 private:
  Vec2 metres_;
  glm::ivec2 size_{};
  std::vector<glm::vec<3, std::uint8_t>> pixels_;
};

TEST(MapPicture, HasFourPixelsAMetreUnlessTheMapIsLarge) {
  EXPECT_EQ(Picture(Map(Terrain::flat(20, 6, 1.5F), {})).size(), Vec2(120, 36));
  EXPECT_EQ(Picture(Map(Terrain::flat(1, 1, 0.1F), {})).size(), Vec2(1, 1));
  const Vec2 large = Picture(Map(Terrain::flat(1024, 8, 2), {})).size();
  EXPECT_NEAR(large.x, 2400, 1);
  EXPECT_NEAR(large.y, 2400. / 128, 1);
}

TEST(MapPicture, ShowsBiomesWaterAndObjectsWhereTheyAre) {
  Terrain terrain = Terrain::flat(40, 20);
  std::fill_n(terrain.biomes.begin(), 40 * 4, Biome::beach);
  std::fill_n(terrain.biomes.rbegin(), 40 * 4, Biome::ocean);
  flood(terrain, {0, 16}, {40, 20}, Water::sea);
  flood(terrain, {4, 0}, {7, 16}, Water::river);
  Object tree = tree_at({30, 0, 8});
  tree.colour = 0xc02010;
  const Picture picture(Map(terrain, {tree}));

  EXPECT_EQ(picture.at({15, 2}), rgb(ground_colour(Biome::beach)));
  EXPECT_EQ(picture.at({15, 10}), rgb(ground_colour(Biome::grassland)));
  EXPECT_LT(glm::distance(picture.at({30, 8}), rgb(tree.colour)), 20);
  for (const Vec2 wet : {Vec2(5.5F, 10), Vec2(15, 19)}) {
    const Vec3 colour = picture.at(wet);
    EXPECT_TRUE(colour.b > colour.g && colour.g > colour.r) << colour;
  }
}

TEST(MapPicture, ShadesTheTwoSidesOfARidgeDifferently) {
  const Terrain ridge = shaped(Terrain::flat(20, 4), [](float x, float) { return std::min(x, 20 - x) / 2; });
  const Picture picture(Map(ridge, {}));
  EXPECT_GT(picture.at({5, 2}).g, picture.at({15, 2}).g + 20);
}

}  // namespace
}  // namespace holmgang::test

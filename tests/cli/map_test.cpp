#include "holmgang/world/map.hpp"

#include <png.h>

#include <set>

#include "holmgang/core/archive.hpp"
#include "program.hpp"

namespace holmgang::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

class MapCommand : public Program {
 protected:
  Value generate(const std::string& flags) const {
    return json_of("map generate island --set size=80 " + flags);
  }
};

TEST_F(MapCommand, InfoDescribesTheGeneratedFile) {
  const Value generated = generate("--seed 7 -o m.hmap");
  EXPECT_THAT(folder.names(), ElementsAre("m.hmap"));
  const Value info = json_of("map info m.hmap");
  EXPECT_EQ(to_json(info), to_json(generated));

  const SharedMap map = load_map(folder / "m.hmap");
  const auto [low, high] = std::ranges::minmax(map->terrain().heights);
  EXPECT_EQ(to_json(info["size"]), "[80,80]");
  EXPECT_EQ(to_json(info["height"]), to_json(Value::List{low, high}));
  EXPECT_EQ(info["objects"].number(), map->objects().size());
  EXPECT_EQ(info["walkable_share"].number(), map->walkable_share());
  EXPECT_EQ(info["hash"].text(), hash_text(map->hash()));
  EXPECT_THAT(output_of("map info m.hmap"),
              AllOf(HasSubstr("80 x 80 m"), HasSubstr("island, seed 7"), HasSubstr(info["hash"].text())));
}

TEST_F(MapCommand, ASeedGivesTheSameFile) {
  const Value first = generate("--seed 7 -o a.hmap");
  EXPECT_NE(generate("--seed 8 -o b.hmap")["hash"].text(), first["hash"].text());
  generate("--seed 7 -o b.hmap");
  EXPECT_TRUE(folder.read("a.hmap") == folder.read("b.hmap"));
  EXPECT_THAT(folder.names(), ElementsAre("a.hmap", "b.hmap"));
}

TEST_F(MapCommand, ADrawnSeedIsLargeAndPrinted) {
  const Value drawn = generate("-o m.hmap");
  EXPECT_GT(drawn["seed"].number(), 0x1p32);
  EXPECT_EQ(generate("-o m.hmap --seed " + to_json(drawn["seed"]))["hash"].text(), drawn["hash"].text());
}

TEST_F(MapCommand, TakesParametersFromSetAndConfig) {
  folder.write("bare.toml", "density = 0\nsize = 200\n");
  EXPECT_GT(generate("--seed 7 -o m.hmap")["objects"].number(), 0);
  const Value bare = generate("--seed 7 -o m.hmap --config bare.toml");
  EXPECT_EQ(bare["objects"].number(), 0);
  EXPECT_EQ(to_json(bare["size"]), "[80,80]");
  EXPECT_EQ(generate("--seed 7 -o m.hmap --set map.density=0")["hash"].text(), bare["hash"].text());
}

TEST_F(MapCommand, ExportDrawsAPicture) {
  generate("--seed 7 -o m.hmap");
  EXPECT_EQ(output_of("map export m.hmap -o m.PNG"), "Wrote m.PNG\n");
  png_image image{.version = PNG_IMAGE_VERSION};
  ASSERT_TRUE(png_image_begin_read_from_file(&image, (folder / "m.PNG").c_str())) << image.message;
  image.format = PNG_FORMAT_RGBA;
  std::vector<std::uint32_t> pixels(std::size_t{image.width} * image.height);
  ASSERT_TRUE(png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr)) << image.message;
  EXPECT_GE(image.width, 80);
  EXPECT_EQ(image.width, image.height);
  EXPECT_GT(std::set(pixels.begin(), pixels.end()).size(), 10);
}

}  // namespace
}  // namespace holmgang::test

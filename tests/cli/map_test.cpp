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

const char* const slope_grid =
    "ncols 3\nnrows 2\ncellsize 30\nNODATA_value -1\n-1 120.5 130\n110 125 140.25\n";

TEST_F(MapCommand, AnImportKeepsItsSourceAndItsChosenParameters) {
  folder.write("slope.asc", slope_grid);
  const Value imported = json_of("map import slope.asc --set size=90 -o m.hmap");
  EXPECT_EQ(to_json(json_of("map info m.hmap")), to_json(imported));
  EXPECT_EQ(to_json(imported["source"]), R"({"width":3,"height":2,"min":110,"max":140.25})");
  EXPECT_EQ(to_json(imported["size"]), "[90,60]");
  EXPECT_THAT(output_of("map info m.hmap"), HasSubstr("3 x 2 samples, from 110 to 140.25"));

  Strings same;
  for (const auto& [key, value] : imported["parameters"].object())
    same.push_back("--set=" + key + "=" + to_json(value));
  EXPECT_EQ(json_of("map import slope.asc -o same.hmap", same)["hash"].text(), imported["hash"].text());
  EXPECT_NE(json_of("map import slope.asc -o same.hmap --seed 1", same)["hash"].text(),
            imported["hash"].text());
  EXPECT_EQ(generate("-o m.hmap").find("source"), nullptr);
}

TEST_F(MapCommand, ARefusedImportNamesTheFileOrTheFlag) {
  folder.write("slope.asc", slope_grid);
  folder.write("cut.asc", "ncols 3\nnrows 2\n1 2 3\n4");
  expect_refused("map import cut.asc -o m.hmap", {"cut.asc: line 4", "truncated"});
  expect_refused("match paintbol basic basic --map slope.asc", {"slope.asc", "`map import`"});
  expect_refused("map import gone.png -o m.hmap", {"gone.png"});
  expect_refused("map import slope.asc -o m.hmap --set sea_level=500",
                 {"slope.asc", "all water", "sea_level"});
  expect_refused("map import slope.asc -o m.hmap --set sea_levl=5", {"--set", "'sea_level'"});
  expect_refused("map import slope.asc -o m.hmap --set height=tall",
                 {"--set: height", "a number, not 'tall'"});
  expect_refused("map import slope.asc -o m.hmap --set size=5000", {"--set", "2048"});
  expect_refused("map import slope.asc -o slope.asc", {"is the file being read"});
}

}  // namespace
}  // namespace holmgang::test

#include "world/import/heightmap.hpp"

#include <png.h>

#include <cmath>

#include "holmgang/core/files.hpp"
#include "support/public_data.hpp"
#include "support/scratch.hpp"

namespace holmgang::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsNan;

std::string heightmap_refusal(const std::string& bytes, const std::string& name) {
  return refusal_of([&] { decode_heightmap(bytes, name); });
}

/// `rows` holds the bytes of whole rows. With fewer rows than `height`, the file stops there.
std::string png_file_of(int width, int height, int depth, int colour_type,
                        std::vector<std::vector<png_byte>> rows, int interlace = PNG_INTERLACE_NONE,
                        const std::vector<png_color>& palette = {}) {
  std::string bytes;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  const auto append = [](png_structp to, png_bytep data, std::size_t count) {
    static_cast<std::string*>(png_get_io_ptr(to))->append(reinterpret_cast<const char*>(data), count);
  };
  png_set_write_fn(png, &bytes, append, [](png_structp) {});
  png_set_IHDR(png, info, width, height, depth, colour_type, interlace, 0, 0);
  if (!palette.empty()) png_set_PLTE(png, info, palette.data(), static_cast<int>(palette.size()));
  png_set_gAMA(png, info, 0.7);
  png_write_info(png, info);
  for (int passes = png_set_interlace_handling(png); passes > 0; --passes) {
    for (std::vector<png_byte>& row : rows) png_write_row(png, row.data());
  }
  if (std::ssize(rows) == height) png_write_end(png, nullptr);
  png_destroy_write_struct(&png, &info);
  return bytes;
}

std::string big_endian_samples(const std::vector<int>& samples) {
  std::string bytes;
  for (const int sample : samples) bytes += {static_cast<char>(sample >> 8), static_cast<char>(sample)};
  return bytes;
}

TEST(Heightmap, PngSuiteDecodesToItsExpectedValues) {
  const auto data = test::public_data("pngsuite");
  if (!data) GTEST_SKIP() << test::no_public_data;
  int images = 0;
  for (std::filesystem::path path : std::filesystem::directory_iterator(*data)) {
    if (path.extension() != ".png") continue;
    const Heightmap heightmap = load_heightmap(path, {.encoding = ColourEncoding::brightness});
    const Value expected = parse_json(read_file(path.replace_extension(".json"), 1U << 20U));
    const Value::List& rgba = expected.list();
    std::vector<float> lumas;
    for (std::size_t i = 0; i < rgba.size(); i += 4) {
      lumas.push_back(static_cast<float>(
          (299 * rgba[i].number() + 587 * rgba[i + 1].number() + 114 * rgba[i + 2].number()) / 1000));
    }
    EXPECT_EQ(heightmap.samples, lumas) << path;
    ++images;
  }
  EXPECT_GE(images, 10);
}

TEST(Heightmap, APngKeepsAllSixteenBitsWhateverItsGammaOrInterlacing) {
  for (const int interlace : {PNG_INTERLACE_NONE, PNG_INTERLACE_ADAM7}) {
    const Heightmap heightmap =
        decode_heightmap(png_file_of(3, 2, 16, PNG_COLOR_TYPE_GRAY,
                                     {{0, 1, 128, 0, 128, 1}, {1, 0, 255, 254, 255, 255}}, interlace),
                         "misnamed.raw");
    EXPECT_THAT(heightmap.samples, ElementsAre(1, 32768, 32769, 256, 65534, 65535));
    EXPECT_EQ(to_json(heightmap.source()), R"({"width":3,"height":2,"min":1,"max":65535})");
  }
}

TEST(Heightmap, TransparentPixelsAreWaterUnlessTheyHoldHeights) {
  const auto samples_of = [](const std::vector<png_byte>& row) {
    return decode_heightmap(png_file_of(3, 1, 8, PNG_COLOR_TYPE_GRAY_ALPHA, {row}), "a.png").samples;
  };
  EXPECT_THAT(samples_of({0, 0, 90, 1, 0, 0}), ElementsAre(IsNan(), 90, IsNan()));
  EXPECT_THAT(samples_of({80, 0, 90, 1, 70, 0}), ElementsAre(80, 90, 70));
}

std::string png_row_of(const std::vector<png_byte>& rgb) {
  return png_file_of(static_cast<int>(rgb.size() / 3), 1, 8, PNG_COLOR_TYPE_RGB, {rgb});
}

TEST(Heightmap, TilesOfCodedHeightsNeedNoSetting) {
  const auto metres = [](const std::string& png) { return decode_heightmap(png, "a.png").samples; };
  EXPECT_THAT(metres(png_row_of({1, 119, 0, 1, 134, 160, 2, 0, 5, 0, 0, 0})),
              ElementsAre(-400, 0, 3107.7F, IsNan()));
  EXPECT_THAT(metres(png_row_of({112, 250, 0, 128, 0, 128, 160, 40, 0})), ElementsAre(-3846, 0.5, 8232));
  EXPECT_THAT(metres(png_row_of({1, 138, 136, 1, 138, 136})), ElementsAre(100, 100));
  EXPECT_THAT(metres(png_file_of(2, 1, 8, PNG_COLOR_TYPE_RGBA, {{255, 255, 255, 0, 128, 7, 0, 255}})),
              ElementsAre(IsNan(), 7));
  const Heightmap tile = decode_heightmap(png_file_of(2, 1, 8, PNG_COLOR_TYPE_PALETTE, {{1, 0}},
                                                      PNG_INTERLACE_NONE, {{127, 254, 0}, {128, 3, 0}}),
                                          "a.png");
  EXPECT_THAT(tile.samples, ElementsAre(3, -2));
  EXPECT_TRUE(tile.is_survey);
  EXPECT_EQ(tile.format.encoding, ColourEncoding::terrarium);
}

TEST(Heightmap, ATileInCentimetresIsNotTakenForTerrainRgb) {
  const std::string hill = png_row_of({0, 181, 164, 1, 0, 0, 2, 97, 96});
  EXPECT_THAT(heightmap_refusal(hill, "a.png"), HasSubstr("encoding=gsi"));
  const HeightmapFormat gsi{.encoding = ColourEncoding::gsi};
  EXPECT_THAT(decode_heightmap(hill, "a.png", gsi).samples, ElementsAre(465, 655.36F, 1560));
  EXPECT_THAT(decode_heightmap(png_row_of({0, 0, 0, 128, 0, 0, 255, 255, 255}), "a.png", gsi).samples,
              ElementsAre(0, IsNan(), -0.01F));
  EXPECT_EQ(decode_heightmap(hill, "a.png", {.encoding = ColourEncoding::terrain_rgb}).min, -5350);
}

TEST(Heightmap, OtherColoursNeedASettingAndGreysDoNot) {
  for (const std::vector<png_byte>& rgb : std::vector<std::vector<png_byte>>{{10, 200, 30, 250, 250, 250},
                                                                             {100, 70, 40, 150, 120, 90},
                                                                             {0, 10, 0, 0, 240, 0},
                                                                             {0, 0, 10, 0, 0, 240}})
    EXPECT_THAT(heightmap_refusal(png_row_of(rgb), "a.png"), HasSubstr("set encoding=brightness"));
  EXPECT_THAT(
      decode_heightmap(png_row_of({0, 100, 0}), "a.png", {.encoding = ColourEncoding::brightness}).samples,
      ElementsAre(58.7F));
  const std::string grey = png_row_of({128, 128, 128, 129, 129, 129});
  EXPECT_THAT(decode_heightmap(grey, "a.png").samples, ElementsAre(128, 129));
  EXPECT_EQ(decode_heightmap(grey, "a.png", {.encoding = ColourEncoding::terrarium}).min, 128.5);
}

TEST(Heightmap, RefusesAPngThatIsCutAnywhereOrDamaged) {
  std::string whole = png_file_of(2, 2, 8, PNG_COLOR_TYPE_GRAY, {{1, 2}, {3, 4}});
  for (std::size_t length = 4; length < whole.size(); ++length)
    EXPECT_THAT(heightmap_refusal(whole.substr(0, length), "a.png"),
                HasSubstr("a.png: the PNG is truncated"));
  whole[whole.find("IDAT") + 8] ^= 1;
  EXPECT_THAT(heightmap_refusal(whole, "a.png"), HasSubstr("damaged"));
}

TEST(Heightmap, RefusesWhatClaimsToBeEnormous) {
  EXPECT_THAT(heightmap_refusal(png_file_of(100'000, 90'000, 16, PNG_COLOR_TYPE_RGB, {}), "a.png"),
              AllOf(HasSubstr("100000 x 90000"), HasSubstr("8192")));
  EXPECT_THAT(heightmap_refusal("ncols 5\nnrows 99999999999\n1 2 3", "a.asc"),
              AllOf(HasSubstr("5 x 99999999999"), HasSubstr("8192")));
  EXPECT_THAT(heightmap_refusal(png_file_of(8192, 8192, 16, PNG_COLOR_TYPE_RGB, {}), "a.png"),
              HasSubstr("truncated"));
  EXPECT_THAT(heightmap_refusal("ncols 8192\nnrows 8192\n1 2 3", "a.asc"),
              HasSubstr("truncated after 3 values"));
}

TEST(Heightmap, AnEsriGridReadsTheSameHoweverItIsWritten) {
  const std::string plain =
      "ncols 2\nnrows 2\nxllcorner 500\nyllcorner 900\ncellsize 3\nNODATA_value 0\n0 1.5\n-2 4\n";
  const std::string untidy =
      "\xef\xbb\xbfNROWS\t2 \r\n\r\nNCOLS 2\r\nXLLCENTER 5\r\nYllCentre 9\r\nCellSize 3\r\n"
      " -9999 1.5 -2 4\r\n\r\n";
  std::string utf16 = "\xff\xfe";
  for (const char c : plain) utf16 += {c, '\0'};
  for (const std::string& text : std::vector<std::string>{
           plain, utf16, untidy, "ncols 2\nnrows 2\ncellsize 0,5\nnodata_value -9999,0\n-9999 1,5\n-2\n4",
           "ncols 2\nnrows 2\n-32768 1.5\n-2 4\n", "ncols 2\nnrows 2\nNODATA_value null\nNULL 1.5\n-2 4\n",
           "ncols 2\nnrows 2\nNODATA_value -1.#IND\n-1.#IND 1.5\n-2 4\n",
           "ncols 2\nnrows 2\nNODATA_value NA\nNA 1.5\n-2 4\n",
           "ncols 2\nnrows 2\nNODATA_value nan\nnan 15e-1\n-2 +4\n",
           "ncols 2\nnrows 2\nNODATA_value -3.40282e+38\n-3.4028234663852886e+38 1.5\n-2 4\n"}) {
    const Heightmap heightmap = decode_heightmap(text, "a.ASC");
    EXPECT_THAT(heightmap.samples, ElementsAre(IsNan(), 1.5, -2, 4)) << text;
    EXPECT_EQ(to_json(heightmap.source()), R"({"width":2,"height":2,"min":-2,"max":4})");
    EXPECT_EQ(heightmap.aspect, 1);
  }
  EXPECT_EQ(decode_heightmap(plain, "from_arcgis.txt").max, 4);
}

TEST(Heightmap, CellsInDegreesNarrowWithLatitude) {
  const auto aspect_of = [](const std::string& header) {
    return decode_heightmap("ncols 1\nnrows 2\n" + header + "\n5 6", "a.asc").aspect;
  };
  EXPECT_NEAR(aspect_of("xllcorner -20\nyllcorner 59.9\ncellsize 0.1"), 0.5, 1e-5);
  EXPECT_NEAR(aspect_of("xllcenter 20\nyllcenter -60.05\ncellsize 0.1"), 0.5, 1e-5);
  EXPECT_EQ(aspect_of("xllcorner 559705\nyllcorner 4380220\ncellsize 0.1"), 1);
  EXPECT_EQ(aspect_of("xllcorner 20\nyllcorner 60\ncellsize 2"), 1);
  EXPECT_EQ(aspect_of("dx 30\ndy 15"), 2);
}

TEST(Heightmap, TheProjectionBesideAGridSaysWhetherItIsInDegrees) {
  const Scratch folder;
  const auto aspect_of = [&](const std::string& cells, const std::string& projection) {
    folder.write("a.asc", "ncols 1\nnrows 2\nxllcorner 0\n" + cells + "\n5 6");
    folder.write("a.prj", projection);
    return load_heightmap(folder / "a.asc").aspect;
  };
  const std::string fine = "yllcorner 59.8\ncellsize 0.2";
  EXPECT_EQ(aspect_of(fine, R"(PROJCS["British_National_Grid",GEOGCS["GCS_OSGB_1936"]])"), 1);
  EXPECT_EQ(aspect_of(fine, "Projection UTM\nZone 30\n"), 1);
  EXPECT_NEAR(aspect_of(fine, "\n"), 0.5, 1e-5);
  EXPECT_NEAR(aspect_of("yllcorner 59\ncellsize 1", R"(GEOGCS["GCS_WGS_1984"])"), 0.5, 1e-5);
}

TEST(Heightmap, AFaultInAnEsriGridIsNamedWithItsLine) {
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"ncols 2\nnrows 2\n1 2\n3 x\n", "line 4: 'x' is not a number"},
           {"ncols 2\nnrows 2\n1 2\n3 1,234.5\n", "line 4: '1,234.5' is ambiguous"},
           {"ncols 2\nnrows 2\n1 2\n3\n\n", "line 4: the grid is truncated after 3 values"},
           {"ncols 2\nnrows 1\n1 2\n3 4\n", "line 4: there are more values than"},
           {"ncols 2\nnrow 2\n1 2 3 4", "line 2: unknown key 'nrow'; did you mean 'nrows'?"},
           {"ncols 2\nNCOLS 2\n", "line 2: ncols is given twice"},
           {"ncols -2\n", "line 1: ncols cannot be '-2'"},
           {"ncols 1\nnrows 1\ncellsize 0\n1", "line 3: cellsize cannot be '0'"},
           {"ncols 2\n1 2", "needs nrows"},
           {"ncols 2\nnrows", "truncated"},
           {"ncols 2\nnrows 2\nxllco", "truncated"},
           {"ncols 2\nnrows 1\n-9999 -9999", "all water"}})
    EXPECT_THAT(heightmap_refusal(text, "a.asc"), HasSubstr(cause));
}

TEST(Heightmap, AnSrtmTileIsSignedAndHasItsVoidsFilled) {
  const std::string bytes = big_endian_samples({-30, 300, 300, 300, -32768, 300, 300, 300, 2230});
  const Heightmap tile = decode_heightmap(bytes, "tiles/S61W007.hgt");
  EXPECT_THAT(tile.samples, ElementsAre(-30, 300, 300, 300, 500, 300, 300, 300, 2230));
  EXPECT_NEAR(tile.aspect, 0.4924, 1e-4);
  EXPECT_EQ(decode_heightmap(bytes, "renamed.hgt").aspect, 1);

  std::vector<int> voids(25, -32768);
  EXPECT_THAT(heightmap_refusal(big_endian_samples(voids), "a.hgt"), HasSubstr("void"));
  voids[3] = 7;
  EXPECT_THAT(decode_heightmap(big_endian_samples(voids), "a.hgt").samples, testing::Each(7));
  EXPECT_THAT(heightmap_refusal(bytes.substr(0, 16), "a.hgt"), HasSubstr("truncated"));
}

TEST(Heightmap, AnSrtmTileOfHighLatitudesHasFewerAndWiderColumns) {
  std::string bytes(std::size_t{2} * 1801 * 3601, '\0');
  bytes[2 * 1801 + 1] = 9;
  const Heightmap tile = decode_heightmap(bytes, "N59E010.hgt");
  EXPECT_EQ(to_json(tile.source()), R"({"width":1801,"height":3601,"min":0,"max":9})");
  EXPECT_EQ(tile.samples[1801], 9);
  EXPECT_NEAR(tile.aspect, 2 * 0.50754, 1e-4);
}

TEST(Heightmap, OtherFilesAreToldWhatToDo) {
  EXPECT_THAT(heightmap_refusal("<html>", "a.tif"), HasSubstr("not a TIFF"));
  EXPECT_THAT(heightmap_refusal("PK\3\4zip", "N46E007.hgt"), HasSubstr("unpack"));
  EXPECT_THAT(heightmap_refusal("\xff\xd8\xff\xe0", "a.png"), HasSubstr("JPEG"));
  EXPECT_THAT(heightmap_refusal("hello", "a.doc"), HasSubstr(".tif, .png, .asc, .hgt, .raw"));
  EXPECT_THAT(heightmap_refusal("", "a.raw"), HasSubstr("empty"));
}

}  // namespace
}  // namespace holmgang::test

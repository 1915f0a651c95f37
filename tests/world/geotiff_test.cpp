#include "support/scratch.hpp"
#include "support/tiff_writer.hpp"
#include "world/import/heightmap.hpp"

namespace holmgang::test {
namespace {

constexpr int pixel_scale_tag = 33'550, tiepoint_tag = 33'922, transformation_tag = 34'264,
              geo_keys_tag = 34'735;

int tiff_slope(int x, int y, int band) { return 1 + x + 3 * y + 7 * band; }

Heightmap heights_in(const TiffWriter& writer) { return decode_heightmap(writer.bytes(), "a.tif"); }

std::string tiff_refusal(const std::string& bytes) {
  return refusal_of([&] { decode_heightmap(bytes, "a.tif"); });
}

template <class T>
void expect_every_tiff_layout(double step) {
  const auto sample_at = [&](int x, int y, int band) { return step * tiff_slope(x, y, band); };
  std::vector<float> expected(20 * 18);
  for (int i = 0; i < 20 * 18; ++i) expected[i] = static_cast<float>(sample_at(i % 20, i / 20, 0));
  for (const std::string mode : {"wl", "wb", "wl8", "wb8"}) {
    // libtiff 4.5 writes the floating-point predictor wrongly in the other byte order.
    const int predictor =
        std::is_floating_point_v<T> && mode[1] == 'l' ? PREDICTOR_FLOATINGPOINT : PREDICTOR_HORIZONTAL;
    for (const TiffLayout& layout :
         std::vector<TiffLayout>{{},
                                 {.compression = COMPRESSION_PACKBITS, .tile = 16},
                                 {.bands = 3, .compression = COMPRESSION_LZW, .predictor = predictor},
                                 {.bands = 2,
                                  .compression = COMPRESSION_ADOBE_DEFLATE,
                                  .predictor = predictor,
                                  .is_planar = true},
                                 {.bands = 2,
                                  .compression = COMPRESSION_ZSTD,
                                  .predictor = predictor,
                                  .tile = 16,
                                  .is_planar = true}}) {
      EXPECT_EQ(heights_in(TiffWriter(mode.c_str()).image<T>(layout, sample_at)).samples, expected)
          << mode << ", compression " << layout.compression << ", step " << step;
    }
  }
}

TEST(GeoTiff, EverySampleTypeIsReadInEveryLayoutAndInSilence) {
  testing::internal::CaptureStderr();
  expect_every_tiff_layout<std::uint8_t>(2);
  expect_every_tiff_layout<std::int8_t>(-1);
  expect_every_tiff_layout<std::uint16_t>(500);
  expect_every_tiff_layout<std::int16_t>(-200);
  expect_every_tiff_layout<std::uint32_t>(4e7);
  expect_every_tiff_layout<std::int32_t>(-1e5);
  expect_every_tiff_layout<std::int64_t>(-1e10);
  expect_every_tiff_layout<float>(0.25);
  expect_every_tiff_layout<double>(-0.1);
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST(GeoTiff, MissingDataIsFoundBeforeTheScaleAndOffsetApply) {
  const std::array<float, 4> row{-9999.9F, 100, Heightmap::no_data, -3.4e38F};
  const Heightmap heightmap = heights_in(
      TiffWriter()
          .text(TIFFTAG_GDAL_NODATA, "-9999.9")
          .text(TIFFTAG_GDAL_METADATA, R"(<GDALMetadata><Item name="OFFSET" sample="0" role="offset">-7</Item>
                <Item name="SCALE" sample="0" role="scale">0.5</Item>
                <Item name="SCALE" sample="1" role="scale">9</Item></GDALMetadata>)")
          .image<float>({.width = 4, .height = 1}, [&](int x, int, int) { return row.at(x); }));
  EXPECT_THAT(heightmap.samples,
              testing::ElementsAre(testing::IsNan(), 43, testing::IsNan(), testing::IsNan()));
}

TEST(GeoTiff, UsualMarkersNeedNoTagExceptInAPicture) {
  const std::array<int, 4> row{-9999, 100, -32'768, 32'767};
  EXPECT_THAT(heights_in(TiffWriter().image<std::int16_t>({.width = 4, .height = 1},
                                                          [&](int x, int, int) { return row.at(x); }))
                  .samples,
              testing::ElementsAre(testing::IsNan(), 100, testing::IsNan(), testing::IsNan()));
  EXPECT_EQ(heights_in(TiffWriter().image<std::uint16_t>({.width = 2, .height = 1},
                                                         [](int x, int, int) { return x * 65'535; }))
                .max,
            65'535);
}

TEST(GeoTiff, AMaskMarksMissingData) {
  const Heightmap heightmap =
      heights_in(TiffWriter()
                     .image<float>({.width = 2, .height = 1}, tiff_slope)
                     .image<std::uint8_t>(
                         {.width = 2, .height = 1, .photometric = PHOTOMETRIC_MASK, .kind = FILETYPE_MASK},
                         [](int x, int, int) { return 255 * x; }));
  EXPECT_THAT(heightmap.samples, testing::ElementsAre(testing::IsNan(), 2));
}

TEST(GeoTiff, CellsHaveTheirShapeAndNorthComesFirst) {
  const auto placed = [](int model, int tag, const std::vector<double>& values) {
    return heights_in(TiffWriter()
                          .shorts(geo_keys_tag, {1, 1, 0, 1, 1024, 0, 1, static_cast<std::uint16_t>(model)})
                          .doubles(tiepoint_tag, {0, 0, 0, 10, 61, 0})
                          .doubles(tag, values)
                          .image<float>({.width = 2, .height = 2}, tiff_slope));
  };
  const Heightmap projected = placed(1, pixel_scale_tag, {30, 15, 0});
  EXPECT_EQ(projected.aspect, 2);
  EXPECT_TRUE(projected.is_survey);
  EXPECT_THAT(projected.samples, testing::ElementsAre(1, 2, 4, 5));
  EXPECT_NEAR(placed(2, pixel_scale_tag, {1, 1, 0}).aspect, 0.5, 1e-5);
  const Heightmap south_up =
      placed(2, transformation_tag, {3, 0, 0, 10, 0, 1, 0, -61, 0, 0, 0, 0, 0, 0, 0, 1});
  EXPECT_NEAR(south_up.aspect, 1.5, 1e-5);
  EXPECT_THAT(south_up.samples, testing::ElementsAre(4, 5, 1, 2));
  EXPECT_THAT(placed(1, pixel_scale_tag, {-1, 1, 0}).samples, testing::ElementsAre(2, 1, 5, 4));
}

TEST(GeoTiff, AnOverviewIsReadOnlyIfTheWholeIsPastTheLimit) {
  const auto width_read = [](int whole) {
    return heights_in(TiffWriter()
                          .image<float>({.width = whole, .height = 2}, tiff_slope)
                          .image<float>({.width = whole / 2, .height = 1, .kind = FILETYPE_REDUCEDIMAGE},
                                        tiff_slope))
        .width;
  };
  EXPECT_EQ(width_read(8192), 8192);
  EXPECT_EQ(width_read(8194), 4097);
}

TEST(GeoTiff, ColoursAreTakenAsInAPng) {
  const auto coloured = [](std::array<int, 3> rgb) {
    return TiffWriter()
        .image<std::uint8_t>({.bands = 3, .photometric = PHOTOMETRIC_RGB, .is_planar = true},
                             [&](int, int, int band) { return rgb.at(band); })
        .bytes();
  };
  EXPECT_EQ(decode_heightmap(coloured({1, 138, 136}), "a.tif").max, 100);
  EXPECT_EQ(decode_heightmap(coloured({9, 9, 9}), "a.tif").max, 9);
  EXPECT_THAT(tiff_refusal(coloured({200, 30, 9})), testing::HasSubstr("encoding=brightness"));
}

TEST(GeoTiff, RefusesInSilenceWhatIsCutOrClaimsToBeEnormous) {
  testing::internal::CaptureStderr();
  const std::string whole = TiffWriter()
                                .text(TIFFTAG_GDAL_NODATA, "-9999")
                                .image<std::int16_t>({.compression = COMPRESSION_LZW}, tiff_slope)
                                .bytes();
  for (std::size_t length = 4; length < whole.size(); ++length)
    EXPECT_THAT(tiff_refusal(whole.substr(0, length)), testing::HasSubstr("truncated")) << length;
  constexpr int deflate = COMPRESSION_ADOBE_DEFLATE;
  for (const auto& [layout, cause] : std::vector<std::pair<TiffLayout, std::string>>{
           {{.width = 90'000, .height = 9000, .compression = deflate}, "90000 x 9000"},
           {{.compression = deflate, .tile = 16'384}, "too large"},
           {{.bands = 2, .compression = deflate, .tile = 8192}, "too large"},
           {{.width = 8192, .height = 8192, .bands = 9, .compression = deflate}, "too large"},
           {{.width = 8192, .height = 8192, .compression = deflate, .tile = 8192}, "damaged"}})
    EXPECT_THAT(tiff_refusal(TiffWriter().claim(layout).bytes()), testing::HasSubstr(cause));
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

}  // namespace
}  // namespace holmgang::test

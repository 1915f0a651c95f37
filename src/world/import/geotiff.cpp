// Heights from a TIFF, with what the tags of GeoTIFF and GDAL say about them.

#include <algorithm>
#include <cmath>
#include <pugixml.hpp>

#include "holmgang/core/limits.hpp"
#include "holmgang/core/text.hpp"
#include "world/import/formats.hpp"
#include "world/import/picture.hpp"
#include "world/import/tiff_file.hpp"

namespace holmgang {
namespace {

constexpr std::uint32_t model_pixel_scale_tag = 33'550, model_tiepoint_tag = 33'922,
                        model_transformation_tag = 34'264, geo_key_directory_tag = 34'735;
constexpr int model_type_key = 1024, geographic_type_key = 2048, projected_type_key = 3072,
              vertical_type_key = 4096;
constexpr int geographic_model = 2;

struct GeoTags {
  // The steps in the model from one column to the next, and from one row to the next.
  double column_east = 1, column_north = 0, row_east = 0, row_north = -1;
  double top = 0;  ///< The model's y at the first sample.
  bool is_placed = false, in_degrees = false;
  double scale = 1, offset = 0;
  std::optional<double> no_data;

  explicit GeoTags(const TiffFile& file) {
    // After a header, each key has four numbers: its id, where its value is, a count, and the value.
    const std::vector<std::uint16_t> keys = file.shorts(geo_key_directory_tag);
    const auto key = [&](std::uint16_t id) {
      for (std::size_t at = 4; at + 3 < keys.size(); at += 4) {
        if (keys[at] == id && keys[at + 1] == 0) return int{keys[at + 3]};
      }
      return 0;
    };
    in_degrees = key(model_type_key) == 0 ? key(geographic_type_key) != 0 && key(projected_type_key) == 0
                                          : key(model_type_key) == geographic_model;

    const std::vector<double> matrix = file.doubles(model_transformation_tag);
    const std::vector<double> cell = file.doubles(model_pixel_scale_tag);
    std::vector<double> tie = file.doubles(model_tiepoint_tag);
    tie.resize(6);
    if (cell.size() >= 2 && cell[0] != 0 && cell[1] != 0) {
      is_placed = true;
      column_east = cell[0];
      row_north = -cell[1];
      top = tie[4] - tie[1] * row_north;
      // Without a vertical system, writers put anything here.
      if (cell.size() >= 3 && cell[2] != 0 && key(vertical_type_key) != 0) {
        scale = cell[2];
        offset = tie[5] - tie[2] * scale;
      }
    } else if (matrix.size() == 16) {
      is_placed = true;
      column_east = matrix[0];
      row_east = matrix[1];
      column_north = matrix[4];
      row_north = matrix[5];
      top = matrix[7];
    }
    read_gdal_tags(file);
  }

  void read_gdal_tags(const TiffFile& file) {
    no_data = parse_number(trimmed(file.text(TIFFTAG_GDAL_NODATA)));
    pugi::xml_document metadata;
    metadata.load_string(file.text(TIFFTAG_GDAL_METADATA).c_str());
    for (const pugi::xml_node item : metadata.child("GDALMetadata").children("Item")) {
      const std::optional<double> value = parse_number(trimmed(item.child_value()));
      if (!value || item.attribute("sample").as_int(-1) != 0) continue;
      const std::string_view role = item.attribute("role").value();
      if (role == "scale") scale = *value;
      if (role == "offset") offset = *value;
    }
  }

  bool is_missing(double sample) const {
    return std::isnan(height_or_no_data(sample)) || (no_data && is_no_data_marker(sample, *no_data));
  }

  float aspect(const TiffFile::Image& image) const {
    const double middle = top + (column_north * image.width + row_north * image.height) / 2;
    const double narrowing = in_degrees && std::abs(middle) <= 90 ? aspect_at_latitude(middle) : 1;
    const auto length = [&](double east, double north) {
      return std::sqrt(east * narrowing * east * narrowing + north * north);
    };
    const double ratio = length(column_east, column_north) / length(row_east, row_north);
    return std::isnan(ratio) ? 1 : static_cast<float>(std::clamp(ratio, 0.1, 10.0));
  }

  /// Puts the north-west first. A grid at an angle keeps that angle, but is never left mirrored.
  void orient(Heightmap& heightmap) const {
    const bool is_mirrored = column_east * row_north - row_east * column_north > 0;
    const bool is_upside_down = is_mirrored != (column_east < 0);
    if (is_upside_down) std::ranges::reverse(heightmap.samples);
    if (!is_mirrored) return;
    for (auto row = heightmap.samples.begin(); row != heightmap.samples.end(); row += heightmap.width)
      std::reverse(row, row + heightmap.width);
  }
};

/// The first band.
Heightmap tiff_band_heights(TiffFile& file, const TiffFile::Image& image, const GeoTags& tags) {
  const bool is_signed = file.get<std::uint16_t>(TIFFTAG_SAMPLEFORMAT) == SAMPLEFORMAT_INT;
  Heightmap heightmap{.width = static_cast<int>(image.width),
                      .height = static_cast<int>(image.height),
                      .is_survey = tags.is_placed || is_signed};
  std::vector<int> bands{0};
  if (file.alpha_band() >= 0) bands.push_back(file.alpha_band());
  // It grows by the row, so that a file fills memory only for the samples that it really has.
  heightmap.samples.reserve(std::size_t{image.width} * image.height);
  file.read(bands, [&](int index, std::span<const double> values) {
    if (index >= std::ssize(heightmap.samples))
      heightmap.samples.resize((index / image.width + 1) * image.width);
    const bool is_missing = tags.is_missing(values[0]) || (values.size() > 1 && values[1] == 0);
    heightmap.samples[index] =
        is_missing ? Heightmap::no_data : height_or_no_data(values[0] * tags.scale + tags.offset);
  });
  // Unsigned samples with no place are a picture, in which white is a height like any other.
  if (tags.is_placed || file.get<std::uint16_t>(TIFFTAG_SAMPLEFORMAT) != SAMPLEFORMAT_UINT)
    clear_usual_markers(heightmap.samples, tags.scale, tags.offset);
  return heightmap;
}

Heightmap tiff_colour_heights(TiffFile& file, const TiffFile::Image& image, const GeoTags& tags,
                              ColourEncoding encoding) {
  const int bits = file.get<std::uint16_t>(TIFFTAG_BITSPERSAMPLE);
  const bool has_palette = file.get<std::uint16_t>(TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_PALETTE;
  const auto palette = has_palette ? file.palette() : std::vector<std::array<int, 3>>();
  std::vector<int> bands = has_palette ? std::vector{0} : std::vector{0, 1, 2};
  const std::size_t channels = bands.size();
  if (file.alpha_band() >= 0) bands.push_back(file.alpha_band());
  const auto read = [&](const PictureSource::Visitor& visit) {
    file.read(bands, [&](int index, std::span<const double> values) {
      const auto channel = [&](int which) {
        return std::isnan(values[which]) ? 0 : static_cast<int>(values[which]);
      };
      if (std::ranges::all_of(values.first(channels), [&](double value) { return tags.is_missing(value); }) ||
          (values.size() > channels && values.back() == 0))
        return visit(index, {.is_transparent = true});
      visit(index, {has_palette ? palette[channel(0)] : std::array{channel(0), channel(1), channel(2)}});
    });
  };
  return heights_of_picture(
      {static_cast<int>(image.width), static_cast<int>(image.height), !has_palette && bits > 8, read},
      encoding);
}

Heightmap tiff_heights(TiffFile& file, const TiffFile::Image& image, const GeoTags& tags,
                       ColourEncoding encoding) {
  const auto model = file.get<std::uint16_t>(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
  if (model == PHOTOMETRIC_MINISBLACK || model == PHOTOMETRIC_MINISWHITE)
    return tiff_band_heights(file, image, tags);
  const bool is_rgb =
      model == PHOTOMETRIC_RGB ||
      (model == PHOTOMETRIC_YCBCR && file.get<std::uint16_t>(TIFFTAG_COMPRESSION) == COMPRESSION_JPEG);
  if (!is_rgb && model != PHOTOMETRIC_PALETTE)
    throw InputError("its colours are neither grey nor RGB; save it in greyscale");
  // Terrain editors write floats to all three channels.
  if (file.get<std::uint16_t>(TIFFTAG_SAMPLEFORMAT) != SAMPLEFORMAT_UINT ||
      file.get<std::uint16_t>(TIFFTAG_BITSPERSAMPLE) > 16) {
    if (is_rgb) {
      file.read({0, 1, 2}, [](int /*index*/, std::span<const double> rgb) {
        if (!std::isnan(rgb[0]) && (rgb[0] != rgb[1] || rgb[1] != rgb[2]))
          throw InputError("this is a colour picture with float or wide samples; save it in greyscale");
      });
    }
    return tiff_band_heights(file, image, tags);
  }
  return tiff_colour_heights(file, image, tags, encoding);
}

}  // namespace

Heightmap decode_geotiff(std::string_view bytes, ColourEncoding encoding) {
  using Image = TiffFile::Image;
  TiffFile file(bytes);
  const std::vector<Image> images = file.images();
  const auto first = [&](const auto& suits) -> std::optional<Image> {
    const auto found = std::ranges::find_if(images, suits);
    return found == images.end() ? std::nullopt : std::optional(*found);
  };
  const Image whole =
      first([](const Image& i) { return !i.is_overview && !i.is_mask; }).value_or(images.front());
  const auto fits = [](const Image& i) { return std::max(i.width, i.height) <= limits::grid_side; };
  // Overviews come largest first.
  const Image image = fits(whole) ? whole : first([&](const Image& i) {
                                              return i.is_overview && !i.is_mask && fits(i);
                                            }).value_or(whole);
  check_heightmap_sides(image.width, image.height);

  file.select(whole);
  const GeoTags tags(file);
  file.select(image);
  Heightmap heightmap = tiff_heights(file, image, tags, encoding);
  if (const std::optional<Image> mask = first(
          [&](const Image& i) { return i.is_mask && i.width == image.width && i.height == image.height; })) {
    file.select(*mask);
    file.read({0}, [&](int index, std::span<const double> shown) {
      if (!(shown[0] > 0)) heightmap.samples[index] = Heightmap::no_data;
    });
  }
  heightmap.aspect = tags.aspect(whole);
  tags.orient(heightmap);
  return heightmap;
}

}  // namespace holmgang

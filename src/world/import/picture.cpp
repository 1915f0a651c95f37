#include "world/import/picture.hpp"

#include <algorithm>

namespace holmgang {
namespace {

const std::vector<std::string>& picture_format_keys() {
  static const std::vector<std::string> keys{"encoding"};
  return keys;
}

/// In a Terrain-RGB or Terrarium tile, black would be deeper than any sea, so it stands for missing data.
bool is_black(const PicturePixel& pixel) { return pixel.rgb == std::array{0, 0, 0}; }

float height_of_pixel(const PicturePixel& pixel, ColourEncoding encoding, bool has_16_bits) {
  auto [red, green, blue] = pixel.rgb;
  // Rec. 601 luma in whole numbers, so that a grey stays exactly what it is.
  if (encoding == ColourEncoding::brightness)
    return static_cast<float>((299 * red + 587 * green + 114 * blue) / 1000.0);
  const int unused_bits = has_16_bits ? 8 : 0;
  const double code = 65'536.0 * (red >> unused_bits) + 256 * (green >> unused_bits) + (blue >> unused_bits);
  if (encoding == ColourEncoding::gsi) {
    constexpr int sign = 1 << 23;
    return code == sign ? Heightmap::no_data
                        : static_cast<float>((code < sign ? code : code - 2 * sign) / 100.0);
  }
  if (is_black(pixel)) return Heightmap::no_data;
  return static_cast<float>(encoding == ColourEncoding::terrarium ? code / 256.0 - 32'768
                                                                  : (code - 100'000) / 10.0);
}

class ColourRange {
 public:
  void add(const PicturePixel& pixel) {
    if (is_black(pixel)) return;
    const float metres = height_of_pixel(pixel, ColourEncoding::terrain_rgb, false);
    is_land_as_terrain_rgb_ = is_land_as_terrain_rgb_ && metres >= -500 && metres <= 9000;
    is_grey_ = is_grey_ && pixel.rgb[0] == pixel.rgb[1] && pixel.rgb[1] == pixel.rgb[2];
    for (std::size_t channel = 0; channel < 3; ++channel) {
      low_[channel] = std::min(low_[channel], pixel.rgb[channel]);
      high_[channel] = std::max(high_[channel], pixel.rgb[channel]);
    }
  }

  /// The Earth's heights, from -11,000 to 9,000 m, leave each kind of tile only a few values of red.
  /// Terrain-RGB's deep sea has the colours of GSI's land, so it is never assumed.
  ColourEncoding encoding(bool has_16_bits) const {
    if (is_grey_) return ColourEncoding::brightness;
    if (!has_16_bits && carries_into(0)) {
      if (is_land_as_terrain_rgb_ && carries_into(1)) return ColourEncoding::terrain_rgb;
      if (low_[0] >= 85 && high_[0] <= 163) return ColourEncoding::terrarium;
    }
    throw UnclearFormat(
        "this is a colour picture, and not clearly a Terrain-RGB or Terrarium tile; if lighter means higher, "
        "set encoding=brightness, and if it is a tile, set encoding=terrain-rgb, encoding=terrarium or "
        "encoding=gsi (Japan's, in centimetres)",
        picture_format_keys());
  }

 private:
  /// A tile's channels are the digits of one number, so one changes only as the next runs through its values.
  bool carries_into(std::size_t channel) const {
    return low_[channel] == high_[channel] || high_[channel + 1] - low_[channel + 1] >= 128;
  }

  std::array<int, 3> low_{65'535, 65'535, 65'535}, high_{};
  bool is_grey_ = true, is_land_as_terrain_rgb_ = true;
};

}  // namespace

Heightmap heights_of_picture(const PictureSource& picture, ColourEncoding encoding) {
  // A first reading keeps no pixels, so that a file gets memory only for those that it really has.
  // Transparent ones mark missing data if they are all alike. Otherwise they hold heights, and alpha holds
  // something else.
  std::optional<float> filler;
  bool is_mask = true;
  ColourRange visible;
  ColourRange all;
  picture.read([&](int /*index*/, const PicturePixel& pixel) {
    all.add(pixel);
    if (!pixel.is_transparent) return visible.add(pixel);
    const float brightness = height_of_pixel(pixel, ColourEncoding::brightness, picture.has_16_bits);
    is_mask = is_mask && filler.value_or(brightness) == brightness;
    filler = brightness;
  });
  Heightmap heightmap{.width = picture.width, .height = picture.height, .format_keys = picture_format_keys()};
  if (encoding == ColourEncoding::automatic)
    encoding = (is_mask ? visible : all).encoding(picture.has_16_bits);
  if (encoding != ColourEncoding::brightness) {
    heightmap.is_survey = true;
    heightmap.format.encoding = encoding;
  }
  heightmap.samples.resize(static_cast<std::size_t>(picture.width) * picture.height);
  picture.read([&](int index, const PicturePixel& pixel) {
    heightmap.samples[index] = is_mask && pixel.is_transparent
                                   ? Heightmap::no_data
                                   : height_of_pixel(pixel, encoding, picture.has_16_bits);
  });
  return heightmap;
}

}  // namespace holmgang

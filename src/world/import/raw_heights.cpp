// Samples with no header, as Unity and terrain editors export them.

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "world/import/formats.hpp"
#include "world/import/raw_reading.hpp"

namespace holmgang {
namespace {

const std::vector<std::string>& raw_format_keys() {
  static const std::vector<std::string> keys{"type", "width", "rows", "byte_order"};
  return keys;
}

[[noreturn]] void refuse_raw(const std::string& cause) {
  throw UnclearFormat(
      cause +
          "; a raw file says nothing of itself, so set its type (such as uint8, uint16, int16 or "
          "float32), width (samples in a row) and byte_order (little or big)",
      raw_format_keys());
}

/// Whether the first half of a 16-bit square is terrain in single bytes, and the rest only zeros.
bool is_padded_8_bit_square(std::string_view bytes, std::size_t side) {
  const RawReading half{bytes.substr(0, side * side), SampleType::uint8, ByteOrder::little, side};
  return bytes.find_last_not_of('\0') < half.bytes.size() && !half.noise();
}

/// The rim of a void is a cliff under either sign.
bool has_land_and_voids(const std::vector<float>& samples) {
  return std::ranges::any_of(
             samples, [](float sample) { return std::abs(sample) > 9000 && is_usual_marker(sample); }) &&
         std::ranges::any_of(samples, [](float sample) { return sample > 0 && sample <= 9000; });
}

/// A named type is overruled only by slopes that plainly wrap around. One that is assumed also yields to
/// what may be a steep coast, or voids.
void check_raw_sign(const RawReading& reading, bool is_assumed) {
  constexpr double steepest_coast = 2000;
  const RawReading other = reading.with_other_sign();
  if (reading.wraps_around(is_assumed ? steepest_coast : 0)) {
    refuse_raw(fmt::format(
        "{} gives noise in place of terrain, with steps across most of its range, and {} is far smoother",
        reading.settings(), other.settings()));
  }
  if (!is_assumed) return;
  // The cliff that a wrong sign makes can hide the noise of a wrong byte order.
  const bool has_cliffs = reading.wraps_around(std::numeric_limits<double>::infinity());
  for (const RawReading& metres : {other, other.with_other_order()}) {
    if (!metres.fits_earth()) continue;
    if (has_land_and_voids(metres.samples()) ||
        (has_cliffs && metres.with_other_sign().wraps_around(steepest_coast)))
      refuse_raw(fmt::format("it may hold metres of {}, with a sea or missing data", metres.settings()));
  }
}

/// 0 unless the file is exactly a square of such samples.
std::size_t raw_square_side(std::string_view file, SampleType type) {
  const std::size_t count = file.size() / bytes_of_sample(type);
  const auto side = static_cast<std::size_t>(std::sqrt(static_cast<double>(count)));
  return side * side * bytes_of_sample(type) == file.size() ? side : 0;
}

std::string likely_raw_layout(std::string_view file, SampleType tried) {
  if (const std::size_t side = raw_square_side(file, tried))
    return fmt::format("and may be {0} x {0} or an oblong", side);
  using enum SampleType;
  for (const SampleType type : {float32, float64, uint16, uint8}) {
    const RawReading square{file, type, ByteOrder::little, raw_square_side(file, type)};
    if (square.width > 0 && !square.noise()) return "but they fit " + square.settings();
  }
  return "so it has another type or width, or is truncated";
}

/// Only Unity's size is taken on trust, since many oblongs have as many samples as some other square.
std::size_t raw_width(std::string_view file, const HeightmapFormat& format, SampleType type) {
  if (format.width && format.type == SampleType::automatic) refuse_raw("width needs a type beside it");
  if (format.width) return *format.width;
  const std::size_t side = raw_square_side(file, type);
  if (side > 0 && format.type == SampleType::automatic && is_padded_8_bit_square(file, side))
    refuse_raw(fmt::format("its second half may be padding, after type=uint8 width={0} rows={0}", side));
  if (std::has_single_bit(side - 1)) return side;
  refuse_raw(fmt::format("{} bytes are not a square of 2^n+1 {} samples, such as 513 x 513, {}", file.size(),
                         name_of(type), likely_raw_layout(file, type)));
}

}  // namespace

Heightmap decode_raw_heights(std::string_view bytes, const HeightmapFormat& format) {
  RawReading reading{.type = format.type == SampleType::automatic ? SampleType::uint16 : format.type,
                     .order = format.byte_order == ByteOrder::big ? ByteOrder::big : ByteOrder::little};
  reading.width = raw_width(bytes, format, reading.type);
  const std::size_t row_bytes = reading.width * bytes_of_sample(reading.type);
  const std::size_t rows = format.rows ? *format.rows : bytes.size() / row_bytes;
  if (format.rows ? rows * row_bytes > bytes.size() : rows * row_bytes != bytes.size()) {
    throw UnclearFormat(
        fmt::format(
            "{} bytes are {} rows of {} {} samples and {} bytes more; correct type or width, or set rows "
            "to at most {} if the rest is padding",
            bytes.size(), bytes.size() / row_bytes, reading.width, name_of(reading.type),
            bytes.size() % row_bytes, bytes.size() / row_bytes),
        raw_format_keys());
  }
  try {
    check_heightmap_sides(static_cast<double>(reading.width), static_cast<double>(rows));
  } catch (const InputError& error) {
    throw UnclearFormat(error.what(), raw_format_keys());  // A wrong width is the likelier cause.
  }
  reading.bytes = bytes.substr(0, rows * row_bytes);

  if (const std::optional<std::string> noise = reading.noise()) {
    // Unity offers both byte orders.
    reading.order = ByteOrder::big;
    if (format.byte_order != ByteOrder::automatic || reading.noise()) refuse_raw(*noise);
  }
  check_raw_sign(reading, format.type == SampleType::automatic);
  Heightmap heightmap{.width = static_cast<int>(reading.width),
                      .height = static_cast<int>(rows),
                      .samples = reading.samples(),
                      .format_keys = raw_format_keys()};
  // Heights below 0 show that it is a level, and not merely the lowest number.
  heightmap.is_survey = std::ranges::any_of(heightmap.samples, [](float sample) { return sample < 0; });
  // An unsigned export is a picture, in which white is a height like any other.
  if (reading.type != SampleType::uint16) clear_usual_markers(heightmap.samples);
  return heightmap;
}

}  // namespace holmgang

// Samples with no header, as Unity and terrain editors export them.

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "world/import/formats.hpp"

namespace holmgang {
namespace {

const std::vector<std::string> raw_format_keys{"type", "width", "rows", "byte_order"};

[[noreturn]] void refuse_raw(const std::string& cause) {
  throw UnclearFormat(
      cause +
          "; a raw file says nothing of itself, so set its type (such as uint8, uint16, int16 or "
          "float32), width (samples in a row) and byte_order (little or big)",
      raw_format_keys);
}

std::size_t bytes_of_sample(SampleType type) {
  using enum SampleType;
  if (type == uint8 || type == int8) return 1;
  if (type == uint16 || type == int16) return 2;
  return type == float64 ? 8 : 4;
}

SampleType with_other_sign(SampleType type) {
  using enum SampleType;
  for (const auto& [a, b] : {std::pair{uint8, int8}, {uint16, int16}, {uint32, int32}}) {
    if (type == a || type == b) return type == a ? b : a;
  }
  return type;
}

/// One way to take the bytes. Those after the last whole row are left out.
struct RawReading {
  std::string_view bytes;
  SampleType type = SampleType::uint16;
  ByteOrder order = ByteOrder::little;
  std::size_t width = 1;

  std::size_t rows() const { return bytes.size() / bytes_of_sample(type) / width; }

  std::string settings() const {
    return fmt::format("type={} width={}{}", name_of(type), width,
                       bytes_of_sample(type) == 1 ? "" : fmt::format(" byte_order={}", name_of(order)));
  }

  float operator[](std::size_t index) const {
    const std::size_t size = bytes_of_sample(type);
    std::uint64_t bits = 0;
    for (std::size_t i = 0; i < size; ++i)
      bits = bits * 256 +
             static_cast<unsigned char>(bytes[index * size + (order == ByteOrder::big ? i : size - 1 - i)]);
    switch (type) {
      case SampleType::int8:
        return static_cast<std::int8_t>(bits);
      case SampleType::int16:
        return static_cast<std::int16_t>(bits);
      case SampleType::int32:
        return static_cast<float>(static_cast<std::int32_t>(bits));
      case SampleType::float32:
        return height_or_no_data(std::bit_cast<float>(static_cast<std::uint32_t>(bits)));
      case SampleType::float64:
        return height_or_no_data(std::bit_cast<double>(bits));
      default:
        return static_cast<float>(bits);
    }
  }

  /// The mean square of the difference between neighbours, over that between any two samples, in the
  /// direction where it is larger. It is about 1 for random numbers, and near 0 for terrain. NaN if all is
  /// level.
  double roughness() const {
    struct Mean {
      double sum = 0, count = 0;
      void add(double value) {
        if (std::isnan(value)) return;
        sum += value;
        ++count;
      }
      double get() const { return sum / std::max(1.0, count); }
    } across, down, height, square;
    double base = Heightmap::no_data;  // Keeps the sums small.
    std::vector<double> row(width, Heightmap::no_data);
    for (std::size_t z = 0, end = rows(); z < end; ++z) {
      for (std::size_t x = 0; x < width; ++x) {
        const double sample = (*this)[z * width + x];
        if (std::isnan(base)) base = sample;
        if (x > 0) across.add((sample - row[x - 1]) * (sample - row[x - 1]));
        down.add((sample - row[x]) * (sample - row[x]));
        height.add(sample - base);
        square.add((sample - base) * (sample - base));
        row[x] = sample;
      }
    }
    const double variance = square.get() - height.get() * height.get();
    return variance > 0 ? std::max(across.get(), down.get()) / (2 * variance) : Heightmap::no_data;
  }

  /// The same bytes with another sign or byte order, and taken one by one.
  std::vector<RawReading> rivals() const {
    std::vector<RawReading> all;
    for (const ByteOrder other : {ByteOrder::little, ByteOrder::big}) {
      if (other != order) all.push_back({bytes, type, other, width});
      if (with_other_sign(type) != type) all.push_back({bytes, with_other_sign(type), other, width});
    }
    all.push_back({bytes, SampleType::uint8, order, width});
    return all;
  }

  /// Why this gives noise, if it does: terrain is far smoother than random numbers, and not much rougher than
  /// another reading. A wrong sign leaves most of the land smooth, so only the comparison shows it.
  std::optional<std::string> noise() const {
    constexpr std::size_t fewest_to_judge = 64;
    constexpr double roughest = 0.5, clearly = 3;
    if (width * rows() < fewest_to_judge) return std::nullopt;
    const double own = roughness();
    double best = std::min(own / clearly, roughest);
    std::string hint;
    for (const RawReading& rival : rivals()) {
      if (const double other = rival.roughness(); other < best) {
        best = other;
        hint = fmt::format(", and {} is far smoother", rival.settings());
      }
    }
    if (hint.empty() && !(own > roughest)) return std::nullopt;
    return fmt::format("{} gives noise in place of terrain{}", settings(), hint);
  }
};

/// Whether the first half of a 16-bit square is terrain in single bytes, and the rest only zeros.
bool is_padded_8_bit_square(std::string_view bytes, std::size_t side) {
  const RawReading half{bytes.substr(0, side * side), SampleType::uint8, ByteOrder::little, side};
  return bytes.find_last_not_of('\0') < half.bytes.size() && !half.noise();
}

/// Whether, as int16, the samples are metres around one of the usual markers for missing data. Such a region
/// is a cliff under either sign, so neither reading is the smoother.
bool is_signed_survey(std::string_view bytes, ByteOrder order) {
  const RawReading reading{bytes, SampleType::int16, order};
  bool has_marker = false;
  bool has_land = false;
  for (std::size_t i = 0; i < bytes.size() / 2; ++i) {
    const float sample = reading[i];
    const bool is_marker = sample == -9999 || sample <= -32'767;
    if (!is_marker && (sample < -11'000 || sample > 9000)) return false;
    has_marker = has_marker || is_marker;
    has_land = has_land || (!is_marker && sample >= 0);
  }
  return has_marker && has_land;
}

/// Only Unity's size is taken on trust, since many oblongs have as many samples as some other square.
std::size_t raw_width(std::string_view file, const HeightmapFormat& format, SampleType type) {
  if (format.width && format.type == SampleType::automatic) refuse_raw("width needs a type beside it");
  if (format.width) return *format.width;
  const std::size_t bytes = file.size();
  const std::size_t count = bytes / bytes_of_sample(type);
  const auto side = static_cast<std::size_t>(std::sqrt(static_cast<double>(count)));
  const bool is_square = side * side * bytes_of_sample(type) == bytes;
  if (is_square && format.type == SampleType::automatic && is_padded_8_bit_square(file, side))
    refuse_raw(fmt::format("its second half may be padding, after type=uint8 width={0} rows={0}", side));
  if (format.type == SampleType::automatic &&
      (is_signed_survey(file, ByteOrder::little) || is_signed_survey(file, ByteOrder::big)))
    refuse_raw("it may hold metres of type=int16, with a marker for missing data");
  if (is_square && std::has_single_bit(side - 1)) return side;
  refuse_raw(fmt::format("{} bytes are not a square of 2^n+1 {} samples, such as 513 x 513, {}", bytes,
                         name_of(type),
                         is_square ? fmt::format("and may be {0} x {0} or an oblong", side)
                                   : "so it has another layout or is truncated"));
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
        raw_format_keys);
  }
  try {
    check_heightmap_sides(static_cast<double>(reading.width), static_cast<double>(rows));
  } catch (const InputError& error) {
    throw UnclearFormat(error.what(), raw_format_keys);  // A wrong width is the likelier cause.
  }
  reading.bytes = bytes.substr(0, rows * row_bytes);

  if (const std::optional<std::string> noise = reading.noise()) {
    // Unity offers both byte orders.
    reading.order = ByteOrder::big;
    if (format.byte_order != ByteOrder::automatic || reading.noise()) refuse_raw(*noise);
  }
  Heightmap heightmap{.width = static_cast<int>(reading.width),
                      .height = static_cast<int>(rows),
                      .samples = std::vector<float>(reading.width * rows),
                      .format_keys = raw_format_keys};
  for (std::size_t i = 0; i < heightmap.samples.size(); ++i) heightmap.samples[i] = reading[i];
  // Heights below 0 show that it is a level, and not merely the lowest number.
  heightmap.is_survey = std::ranges::any_of(heightmap.samples, [](float sample) { return sample < 0; });
  return heightmap;
}

}  // namespace holmgang

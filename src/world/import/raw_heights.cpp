// Squares of samples with no header: SRTM's tiles, and what Unity and terrain editors export.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <queue>

#include "core/text.hpp"
#include "holmgang/core/error.hpp"
#include "world/import/formats.hpp"

namespace holmgang {
namespace {

struct RawSamples {
  std::string_view bytes;
  std::size_t bytes_each = 2;
  bool big_endian = false;

  std::size_t count() const { return bytes.size() / bytes_each; }

  int operator[](std::size_t index) const {
    const int first = static_cast<unsigned char>(bytes[index * bytes_each]);
    if (bytes_each == 1) return first;
    const int second = static_cast<unsigned char>(bytes[index * 2 + 1]);
    return big_endian ? first * 256 + second : second * 256 + first;
  }

  /// 0 unless they fill a square.
  int side() const {
    const auto root = static_cast<std::size_t>(std::sqrt(static_cast<double>(count())));
    return root * root * bytes_each == bytes.size() ? static_cast<int>(root) : 0;
  }

  /// How much samples differ that are `apart`, relative to the range of all. Terrain that is read the wrong
  /// way looks like noise.
  double roughness(std::size_t apart = 1) const {
    double sum = 0;
    int low = (*this)[0];
    int high = low;
    for (std::size_t i = 0; i < count(); ++i) {
      const int sample = (*this)[i];
      sum += std::abs(sample - (*this)[(i + apart) % count()]);
      low = std::min(low, sample);
      high = std::max(high, sample);
    }
    return sum / std::max(1, high - low);
  }

  Heightmap square() const {
    check_heightmap_sides(side(), side());
    Heightmap heightmap{.width = side(), .height = side(), .samples = std::vector<float>(count())};
    for (std::size_t i = 0; i < count(); ++i) heightmap.samples[i] = static_cast<float>((*this)[i]);
    return heightmap;
  }
};

/// Voids are where the radar saw nothing, mostly on steep land. From their rims inward, each sample becomes
/// the mean of its known neighbours.
void fill_srtm_voids(Heightmap& tile) {
  const auto for_neighbours = [&](int at, const auto& visit) {
    const int column = at % tile.width;
    const int row = at / tile.width;
    for (int z = std::max(0, row - 1); z <= std::min(tile.height - 1, row + 1); ++z) {
      for (int x = std::max(0, column - 1); x <= std::min(tile.width - 1, column + 1); ++x)
        visit(z * tile.width + x);
    }
  };
  const auto is_void = [&](int at) { return std::isnan(tile.samples[at]); };
  std::vector<bool> queued(tile.samples.size());
  std::queue<int> rim;
  const auto enqueue = [&](int at) {
    if (!is_void(at) || queued[at]) return;
    queued[at] = true;
    rim.push(at);
  };
  for (int at = 0; at < std::ssize(tile.samples); ++at) {
    if (!is_void(at)) continue;
    for_neighbours(at, [&](int next) {
      if (!is_void(next)) enqueue(at);
    });
  }
  for (; !rim.empty(); rim.pop()) {
    double sum = 0;
    int known = 0;
    for_neighbours(rim.front(), [&](int next) {
      enqueue(next);
      if (is_void(next)) return;
      sum += tile.samples[next];
      ++known;
    });
    tile.samples[rim.front()] = static_cast<float>(sum / known);
  }
}

}  // namespace

Heightmap decode_srtm_tile(std::string_view bytes, const std::string& name) {
  const RawSamples samples{.bytes = bytes, .big_endian = true};
  if (samples.side() == 0) {
    throw InputError(fmt::format(
        "the tile is truncated or damaged: {} bytes are no square of 16-bit samples, such as 1201 x 1201 or "
        "3601 x 3601; download it again",
        bytes.size()));
  }
  Heightmap tile = samples.square();
  tile.is_survey = true;
  for (float& sample : tile.samples) {
    if (sample >= 32'768) sample = sample == 32'768 ? Heightmap::no_data : sample - 65'536;
  }
  fill_srtm_voids(tile);

  const std::string corner = lower_case(name);
  if (corner.size() > 3 && (corner[0] == 'n' || corner[0] == 's') && (corner[3] == 'e' || corner[3] == 'w')) {
    if (const std::optional<double> degrees = parse_number(corner.substr(1, 2)))
      tile.aspect = aspect_at_latitude((corner[0] == 'n' ? *degrees : -*degrees) + 0.5);
  }
  return tile;
}

Heightmap decode_raw_heights(std::string_view bytes, bool may_have_8_bits) {
  if (const RawSamples little{.bytes = bytes}; little.side() > 0) {
    check_heightmap_sides(little.side(), little.side());
    const RawSamples big{.bytes = bytes, .big_endian = true};
    return (3 * big.roughness() < little.roughness() ? big : little).square();
  }
  // Half of a 16-bit file is a square of bytes too, but in it every second byte is alike.
  const RawSamples narrow{.bytes = bytes, .bytes_each = 1};
  if (may_have_8_bits && narrow.side() > 1) {
    check_heightmap_sides(narrow.side(), narrow.side());
    if (narrow.roughness(1) <= narrow.roughness(2)) return narrow.square();
  }
  throw InputError(fmt::format(
      "the file is truncated, or not square: {} bytes are no square of 16-bit samples, such as 513 x 513; "
      "export it again, as a PNG if its sides differ",
      bytes.size()));
}

}  // namespace holmgang

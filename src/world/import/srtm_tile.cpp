#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <queue>

#include "holmgang/core/text.hpp"
#include "world/import/formats.hpp"
#include "world/import/raw_reading.hpp"

namespace holmgang {
namespace {

const std::vector<std::string>& srtm_format_keys() {
  static const std::vector<std::string> keys{"byte_order"};
  return keys;
}

/// A tile is square, or keeps only every second to sixth column at high latitudes.
Heightmap empty_srtm_tile(std::size_t bytes) {
  const auto side = static_cast<std::size_t>(std::sqrt(static_cast<double>(bytes) / 2));
  if (2 * side * side == bytes) {
    check_heightmap_sides(static_cast<double>(side), static_cast<double>(side));
    return {.width = static_cast<int>(side), .height = static_cast<int>(side)};
  }
  for (const int rows : {3601, 1201}) {
    for (const int step : {2, 3, 4, 6}) {
      const int columns = (rows - 1) / step + 1;
      if (std::size_t{2} * columns * rows == bytes) return {.width = columns, .height = rows};
    }
  }
  throw InputError(fmt::format(
      "the tile is truncated or damaged: {} bytes are no tile of 16-bit samples, such as 1201 x 1201, 3601 x "
      "3601 or 1801 x 3601; download it again",
      bytes));
}

void check_srtm_reading(const RawReading& reading) {
  const RawReading other = reading.with_other_order();
  const bool fits = reading.fits_earth();
  if (!fits && other.fits_earth()) {
    throw UnclearFormat(fmt::format("byte_order={} gives noise in place of terrain, with heights that the "
                                    "Earth does not have; set byte_order={}",
                                    name_of(reading.order), name_of(other.order)),
                        srtm_format_keys());
  }
  if (fits ? reading.is_random() : reading.noise().has_value()) {
    throw UnclearFormat(
        fmt::format(
            "byte_order={} gives noise in place of terrain; set byte_order={}, or download the tile again",
            name_of(reading.order), name_of(other.order)),
        srtm_format_keys());
  }
}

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

Heightmap decode_srtm_tile(std::string_view bytes, const std::string& name, ByteOrder order) {
  Heightmap tile = empty_srtm_tile(bytes.size());
  tile.is_survey = true;
  tile.format_keys = srtm_format_keys();
  const RawReading reading{bytes, SampleType::int16, order == ByteOrder::little ? order : ByteOrder::big,
                           static_cast<std::size_t>(tile.width)};
  check_srtm_reading(reading);
  tile.samples = reading.samples();
  std::ranges::replace(tile.samples, -32'768.F, Heightmap::no_data);
  clear_usual_markers(tile.samples);
  fill_srtm_voids(tile);

  // Without a latitude, cells are taken to be square, which is what leaving out columns aims at.
  const std::string corner = lower_case(name);
  if (corner.size() > 3 && (corner[0] == 'n' || corner[0] == 's') && (corner[3] == 'e' || corner[3] == 'w')) {
    if (const std::optional<double> degrees = parse_number(corner.substr(1, 2))) {
      const int step = tile.width == tile.height ? 1 : (tile.height - 1) / (tile.width - 1);
      tile.aspect =
          static_cast<float>(step) * aspect_at_latitude((corner[0] == 'n' ? *degrees : -*degrees) + 0.5);
    }
  }
  return tile;
}

}  // namespace holmgang

#include "world/import/heightmap.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/files.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "holmgang/core/error.hpp"
#include "holmgang/core/math.hpp"
#include "world/import/formats.hpp"

namespace holmgang {
namespace {

constexpr std::size_t most_heightmap_bytes = std::size_t{256} << 20U;

/// For the files that heights often come in, and that we do not read.
void refuse_foreign_heightmap(std::string_view bytes) {
  using namespace std::string_view_literals;
  if (bytes.starts_with("PK\3\4") || bytes.starts_with("\x1f\x8b\x08"))
    throw InputError("this is a compressed archive; unpack it first");
  if (bytes.starts_with("II*\0"sv) || bytes.starts_with("MM\0*"sv))
    throw InputError("this is a TIFF; convert it first, as with `gdal_translate -of AAIGrid in.tif out.asc`");
  if (bytes.starts_with("\xff\xd8\xff")) throw InputError("this is a JPEG; save it as a PNG first");
}

Heightmap decode_by_format(std::string_view bytes, const std::filesystem::path& name) {
  const std::string extension = lower_case(name.extension().string());
  if (bytes.empty()) throw InputError("the file is empty");
  if (bytes.starts_with("\x89PNG")) return decode_png_heights(bytes);
  // Samples without a header may begin with any bytes, so these are only suspected once they fail.
  try {
    if (extension == ".hgt") return decode_srtm_tile(bytes, name.filename().string());
    if (extension == ".raw" || extension == ".r16") return decode_raw_heights(bytes, extension == ".raw");
  } catch (const InputError&) {
    refuse_foreign_heightmap(bytes);
    throw;
  }
  refuse_foreign_heightmap(bytes);
  if (extension == ".png") throw InputError("this is not a PNG image, or its start is damaged");
  if (extension == ".asc" || lower_case(bytes.substr(0, 256)).find("ncols") != std::string::npos)
    return decode_esri_grid(bytes);
  throw InputError("this is not a heightmap; those are .png, .asc, .hgt, .raw or .r16 files");
}

}  // namespace

void check_heightmap_sides(double width, double height) {
  if (std::min(width, height) < 1)
    throw InputError(fmt::format("it claims {} x {} samples, so it holds no heights", width, height));
  if (std::max(width, height) > limits::grid_side) {
    throw InputError(fmt::format(
        "too large: it claims {} x {} samples, and the limit is {} a side; crop it or scale it down", width,
        height, limits::grid_side));
  }
}

float aspect_at_latitude(double degrees) { return std::max(0.1F, cos_degrees(static_cast<float>(degrees))); }

Value Heightmap::source() const {
  return Value::Object{{"width", width}, {"height", height}, {"min", min}, {"max", max}};
}

Heightmap decode_heightmap(std::string_view bytes, const std::filesystem::path& name) {
  return with_place(printable(name.string()), [&] {
    Heightmap heightmap = decode_by_format(bytes, name);
    heightmap.min = std::numeric_limits<float>::infinity();
    heightmap.max = -heightmap.min;
    for (const float sample : heightmap.samples) {
      if (std::isnan(sample)) continue;
      heightmap.min = std::min(heightmap.min, sample);
      heightmap.max = std::max(heightmap.max, sample);
    }
    if (heightmap.min > heightmap.max) {
      throw InputError(
          "it is all water, with no walkable ground: every sample is NODATA, void or transparent, which no "
          "sea_level changes; export an area with land");
    }
    return heightmap;
  });
}

bool has_heightmap_extension(const std::filesystem::path& path) {
  const std::string given = lower_case(path.extension().string());
  return given == ".png" || given == ".asc" || given == ".hgt" || given == ".raw" || given == ".r16";
}

Heightmap load_heightmap(const std::filesystem::path& path) {
  return decode_heightmap(read_file(path, most_heightmap_bytes), path);
}

}  // namespace holmgang

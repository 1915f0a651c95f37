#include "world/import/heightmap.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "holmgang/core/archive.hpp"
#include "holmgang/core/error.hpp"
#include "holmgang/core/files.hpp"
#include "holmgang/core/limits.hpp"
#include "holmgang/core/math.hpp"
#include "holmgang/core/text.hpp"
#include "world/import/formats.hpp"

namespace holmgang {
namespace {

constexpr std::size_t most_heightmap_bytes = std::size_t{256} << 20U;
constexpr std::size_t most_projection_bytes = std::size_t{1} << 20U;
constexpr std::array<double, 9> usual_markers{-999'999, -99'999, -32'768, -32'767, -9999,
                                              -999,     9999,    32'767,  65'535};

/// For the files that heights often come in, and that we do not read.
void refuse_foreign_heightmap(std::string_view bytes) {
  if (bytes.starts_with("PK\3\4") || bytes.starts_with("\x1f\x8b\x08"))
    throw InputError("this is a compressed archive; unpack it first");
  if (bytes.starts_with("\xff\xd8\xff")) throw InputError("this is a JPEG; save it as a PNG first");
}

bool is_tiff(std::string_view bytes) {
  using namespace std::string_view_literals;
  const std::string_view start = bytes.substr(0, 4);
  return start == "II*\0"sv || start == "MM\0*"sv || start == "II+\0"sv || start == "MM\0+"sv;
}

bool is_esri_grid(std::string_view bytes, const std::filesystem::path& name) {
  return lower_case(name.extension().string()) == ".asc" ||
         lower_case(bytes.substr(0, 256)).find("ncols") != std::string::npos;
}

bool is_raw_extension(const std::string& extension) {
  return extension == ".raw" || extension == ".r16" || extension == ".r32" || extension == ".bil" ||
         extension == ".flt";
}

Heightmap decode_by_format(std::string_view bytes, const std::filesystem::path& name,
                           const HeightmapFormat& format, std::string_view projection) {
  const std::string extension = lower_case(name.extension().string());
  if (bytes.empty()) throw InputError("the file is empty");
  if (bytes.starts_with("\x89PNG")) return decode_png_heights(bytes, format.encoding);
  if (is_tiff(bytes)) return decode_geotiff(bytes, format.encoding);
  const bool is_grid = is_esri_grid(bytes, name);
  // Samples without a header may begin with any bytes, so these are only suspected once they fail.
  try {
    if (is_raw_extension(extension) || (format.type != SampleType::automatic && !is_grid))
      return decode_raw_heights(bytes, format);
    if (extension == ".hgt") return decode_srtm_tile(bytes, name.filename().string(), format.byte_order);
  } catch (const InputError&) {
    refuse_foreign_heightmap(bytes);
    throw;
  }
  refuse_foreign_heightmap(bytes);
  if (extension == ".png") throw InputError("this is not a PNG image, or its start is damaged");
  if (is_grid) return decode_esri_grid(bytes, projection);
  if (extension == ".tif" || extension == ".tiff")
    throw InputError("this is not a TIFF, or its start is damaged");
  throw InputError(
      "this is no known kind of heightmap; those are .tif, .png, .asc, .hgt, .raw, .r16, .r32, .bil or .flt "
      "files; if it holds raw samples, set their type and width");
}

Heightmap checked_heightmap(Heightmap heightmap, HeightmapFormat format) {
  for (const auto& [key, value] : format.given()) {
    if (std::ranges::find(heightmap.format_keys, key) == heightmap.format_keys.end()) {
      throw InputError(fmt::format("{} is only for {}, so leave it out", key,
                                   key == "encoding" ? "a PNG or a colour TIFF" : "a raw file"));
    }
  }
  if (format.encoding == ColourEncoding::automatic) format.encoding = heightmap.format.encoding;
  heightmap.format = format;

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

float height_or_no_data(double value) {
  return std::abs(value) <= 1e30 ? static_cast<float>(value) : Heightmap::no_data;
}

bool is_no_data_marker(double value, double marker) {
  return std::abs(value - marker) <= 1e-7 * std::abs(marker);
}

bool is_usual_marker(double value) { return std::ranges::find(usual_markers, value) != usual_markers.end(); }

void clear_usual_markers(std::vector<float>& samples, double scale, double offset) {
  std::array<float, usual_markers.size()> markers{};
  std::ranges::transform(usual_markers, markers.begin(),
                         [&](double marker) { return height_or_no_data(marker * scale + offset); });
  double low = std::numeric_limits<double>::infinity();
  double high = -low;
  for (const float sample : samples) {
    if ((sample < low || sample > high) && std::ranges::find(markers, sample) == markers.end()) {
      low = std::min<double>(low, sample);
      high = std::max<double>(high, sample);
    }
  }
  const double gap = 500 * std::abs(scale);
  for (float& sample : samples) {
    if (sample < low - gap || sample > high + gap) sample = Heightmap::no_data;
  }
}

void HeightmapFormat::fields(Fields& f) {
  f("encoding", encoding).help("How a picture's colours stand for heights");
  f("type", type).help("Of a raw file's samples");
  f("width", width).range(1, limits::grid_side).help("Samples in a row of a raw file");
  f("rows", rows).range(1, limits::grid_side).help("Of a raw file; needed only if padding follows them");
  f("byte_order", byte_order).help("Of the samples of a raw file or an SRTM tile");
}

Value::Object HeightmapFormat::given() const {
  const HeightmapFormat unset;
  const Value defaults = to_value(ref_to(unset));
  Value::Object members = to_value(ref_to(*this)).object();
  std::erase_if(members, [&](const Value::Member& member) { return member.value == defaults[member.key]; });
  return members;
}

Value Heightmap::source() const {
  return Value::Object{{"width", width}, {"height", height}, {"min", min}, {"max", max}};
}

Heightmap decode_heightmap(std::string_view bytes, const std::filesystem::path& name,
                           const HeightmapFormat& format, std::string_view projection) {
  const std::string place = printable(name.string()) + ": ";
  try {
    return checked_heightmap(decode_by_format(bytes, name, format, projection), format);
  } catch (const UnclearFormat& error) {
    throw UnclearFormat(place + error.what(), error.keys());
  } catch (const InputError& error) {
    throw InputError(place + error.what(), error.details());
  }
}

bool has_heightmap_extension(const std::filesystem::path& path) {
  const std::string given = lower_case(path.extension().string());
  return given == ".tif" || given == ".tiff" || given == ".png" || given == ".asc" || given == ".hgt" ||
         is_raw_extension(given);
}

Heightmap load_heightmap(const std::filesystem::path& path, const HeightmapFormat& format) {
  const std::string bytes = read_file(path, most_heightmap_bytes);
  std::string projection;
  for (const char* extension : {".prj", ".PRJ"}) {
    const std::filesystem::path beside = std::filesystem::path(path).replace_extension(extension);
    std::error_code ignored;
    if (is_esri_grid(bytes, path) && std::filesystem::is_regular_file(beside, ignored))
      projection = read_text_file(beside, most_projection_bytes);
  }
  return decode_heightmap(bytes, path, format, projection);
}

}  // namespace holmgang

#pragma once

#include <filesystem>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "holmgang/core/error.hpp"
#include "holmgang/core/fields.hpp"
#include "holmgang/core/value.hpp"

namespace holmgang {

enum class ColourEncoding : std::uint8_t { automatic, brightness, terrain_rgb, terrarium, gsi };
constexpr auto names_of(ColourEncoding /*encoding*/) {
  return std::array{"auto", "brightness", "terrain-rgb", "terrarium", "gsi"};
}

enum class SampleType : std::uint8_t {
  automatic,
  uint8,
  int8,
  uint16,
  int16,
  uint32,
  int32,
  float32,
  float64
};
constexpr auto names_of(SampleType /*type*/) {
  return std::array{"auto", "uint8", "int8", "uint16", "int16", "uint32", "int32", "float32", "float64"};
}

enum class ByteOrder : std::uint8_t { automatic, little, big };
constexpr auto names_of(ByteOrder /*order*/) { return std::array{"auto", "little", "big"}; }

/// What a file does not say of itself. `encoding` is for pictures, and the rest for raw files.
/// An SRTM tile takes `byte_order`.
struct HeightmapFormat {
  ColourEncoding encoding = ColourEncoding::automatic;
  SampleType type = SampleType::automatic;
  std::optional<int> width, rows;
  ByteOrder byte_order = ByteOrder::automatic;

  void fields(Fields& f);
  /// The fields that are not at their defaults.
  Value::Object given() const;
};

/// The samples of a file, in its own units.
struct Heightmap {
  static constexpr float no_data = std::numeric_limits<float>::quiet_NaN();

  int width = 0, height = 0;
  std::vector<float> samples;  ///< Row by row from the north-west. Where there is `no_data`, there is water.
  float aspect = 1;            ///< A sample's extent from west to east, over that from north to south.
  bool is_survey = false;      ///< Whether 0 is the real sea level, and not merely black.
  float min = 0, max = 0;      ///< Without `no_data`.
  HeightmapFormat format;      ///< As it was given, with the encoding of a tile filled in.
  std::vector<std::string> format_keys;  ///< The fields of `format` that apply to this file.

  /// `{width, height, min, max}`.
  Value source() const;
};

/// A refusal that other values for the fields `keys` of HeightmapFormat may lift.
class UnclearFormat : public InputError {
 public:
  UnclearFormat(const std::string& message, const std::vector<std::string>& keys)
      : InputError(message), keys_(&keys) {}
  const std::vector<std::string>& keys() const { return *keys_; }

 private:
  const std::vector<std::string>* keys_;  ///< A constant.
};

/// Reads a TIFF, a PNG, an ESRI ASCII grid, an SRTM tile or raw samples. The last two have no header, so
/// `name` must have their extension, unless `format` has a type. Throws InputError, before it fills any
/// memory that the file's samples do not need. `projection` is the text of a grid's .prj file.
Heightmap decode_heightmap(std::string_view bytes, const std::filesystem::path& name,
                           const HeightmapFormat& format = {}, std::string_view projection = {});
/// Also reads the .prj file beside an ESRI ASCII grid.
Heightmap load_heightmap(const std::filesystem::path& path, const HeightmapFormat& format = {});

bool has_heightmap_extension(const std::filesystem::path& path);

}  // namespace holmgang

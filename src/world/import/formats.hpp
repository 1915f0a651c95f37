#pragma once

#include "world/import/heightmap.hpp"

// One reader for each format. They leave `min` and `max` to `decode_heightmap`.
namespace holmgang {

Heightmap decode_png_heights(std::string_view bytes, ColourEncoding encoding);
Heightmap decode_geotiff(std::string_view bytes, ColourEncoding encoding);
Heightmap decode_esri_grid(std::string_view bytes);
/// A tile's name, such as N46E007, gives its latitude.
Heightmap decode_srtm_tile(std::string_view bytes, const std::string& name);
Heightmap decode_raw_heights(std::string_view bytes, const HeightmapFormat& format);

/// Throws InputError for a grid that is empty or past the limit.
void check_heightmap_sides(double width, double height);
/// Of a square of longitude and latitude.
float aspect_at_latitude(double degrees);
/// `no_data` for what is no height: NaN, and the huge numbers that are common markers.
float height_or_no_data(double value);
/// Whether a sample is a file's marker for missing data, which its header may give with fewer digits.
bool is_no_data_marker(double value, double marker);

}  // namespace holmgang

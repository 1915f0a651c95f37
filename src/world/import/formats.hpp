#pragma once

#include "world/import/heightmap.hpp"

// One reader for each format. They leave `min` and `max` to `decode_heightmap`.
namespace holmgang {

Heightmap decode_png_heights(std::string_view bytes, ColourEncoding encoding);
Heightmap decode_geotiff(std::string_view bytes, ColourEncoding encoding);
Heightmap decode_esri_grid(std::string_view bytes, std::string_view projection);
/// A tile's name, such as N46E007, gives its latitude.
Heightmap decode_srtm_tile(std::string_view bytes, const std::string& name, ByteOrder order);
Heightmap decode_raw_heights(std::string_view bytes, const HeightmapFormat& format);

/// Throws InputError for a grid that is empty or past the limit.
void check_heightmap_sides(double width, double height);
/// Of a square of longitude and latitude.
float aspect_at_latitude(double degrees);
/// `no_data` for what is no height: NaN, and the huge numbers that are common markers.
float height_or_no_data(double value);
/// Whether a sample is a file's marker for missing data, which its header may give with fewer digits.
bool is_no_data_marker(double value, double marker);
/// Such as -9999, which files use for missing data without saying so.
bool is_usual_marker(double value);
/// Makes `no_data` of the usual markers that lie far from all other samples. `scale` and `offset` are what
/// made the samples from the stored numbers.
void clear_usual_markers(std::vector<float>& samples, double scale = 1, double offset = 0);

}  // namespace holmgang

#pragma once

#include "world/import/heightmap.hpp"

namespace holmgang {

std::size_t bytes_of_sample(SampleType type);

/// One way to take bytes that have no header. Those after the last whole row are left out.
struct RawReading {
  std::string_view bytes;
  SampleType type = SampleType::uint16;
  ByteOrder order = ByteOrder::little;
  std::size_t width = 1;

  std::size_t rows() const { return bytes.size() / bytes_of_sample(type) / width; }
  std::size_t size() const { return width * rows(); }
  float operator[](std::size_t index) const;
  std::vector<float> samples() const;

  RawReading with_other_order() const;
  /// Floats stay as they are.
  RawReading with_other_sign() const;
  /// As in "type=uint8 width=65".
  std::string settings() const;

  /// Whether every sample is a height on Earth in metres, or a usual marker for missing data.
  bool fits_earth() const;
  /// Whether neighbours differ nearly as much as any two samples.
  bool is_random() const;
  /// Why this gives noise, if it does: it is random, or far rougher than in the other byte order or as bytes.
  std::optional<std::string> noise() const;
  /// Whether slopes run off one end of the type's range and go on at the other, as they do under a wrong
  /// sign. Such steps are gentle under the other sign: like the rest, or on average at most `gentle`.
  bool wraps_around(double gentle) const;
};

}  // namespace holmgang

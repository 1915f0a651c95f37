#pragma once

#include <functional>

#include "world/import/heightmap.hpp"

namespace holmgang {

struct PicturePixel {
  std::array<int, 3> rgb{};
  bool is_transparent = false;
};

/// The pixels of a PNG or TIFF, whose sides are within the limit.
struct PictureSource {
  using Visitor = std::function<void(int index, const PicturePixel& pixel)>;

  int width = 0, height = 0;
  bool has_16_bits = false;
  /// Visits each pixel once, in any order.
  std::function<void(const Visitor& visit)> read;
};

/// Greys are heights, and so are the colours of a Terrain-RGB or Terrarium tile. Throws UnclearFormat for
/// other colours, unless `encoding` says what they mean.
Heightmap heights_of_picture(const PictureSource& picture, ColourEncoding encoding);

}  // namespace holmgang

#pragma once

#include <string_view>

namespace holmgang {

/// A text file that the build has compiled in; see `holmgang_embed` in cmake/BuildOptions.cmake.
struct EmbeddedFile {
  std::string_view path;
  std::string_view text;
};

}  // namespace holmgang

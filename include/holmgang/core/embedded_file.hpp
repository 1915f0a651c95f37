#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace holmgang {

/// A file that the build has compiled in.
struct EmbeddedFile {
  std::string_view path;
  std::string_view text;
};

/// In order of their paths.
using EmbeddedFiles = std::span<const EmbeddedFile>;

/// Those whose path starts with `prefix`, such as "data/levels/", with the rest as their path.
std::vector<EmbeddedFile> files_below(EmbeddedFiles files, std::string_view prefix);

}  // namespace holmgang

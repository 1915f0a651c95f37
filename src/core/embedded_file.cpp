#include "holmgang/core/embedded_file.hpp"

namespace holmgang {

std::vector<EmbeddedFile> files_below(EmbeddedFiles files, std::string_view prefix) {
  std::vector<EmbeddedFile> found;
  for (const auto& [path, text] : files) {
    if (path.starts_with(prefix)) found.push_back({path.substr(prefix.size()), text});
  }
  return found;
}

}  // namespace holmgang

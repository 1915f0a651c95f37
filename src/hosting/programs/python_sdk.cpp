#include "hosting/programs/python_sdk.hpp"

#include <algorithm>
#include <stdexcept>

#include "holmgang/core/archive.hpp"
#include "holmgang/core/error.hpp"
#include "holmgang/core/files.hpp"
#include "hosting/programs/environment.hpp"
#include "hosting/programs/scratch_folder.hpp"

namespace holmgang {

/// In a source file that the build writes.
EmbeddedFiles python_sdk_files();

namespace {

namespace fs = std::filesystem;

void unpack_sdk_into(const fs::path& folder, EmbeddedFiles files) {
  for (const auto& [name, text] : files) {
    const fs::path path = folder / "holmgang" / name;
    if (fs::exists(path) && fs::file_size(path) == text.size() && read_file(path, text.size()) == text)
      continue;
    fs::create_directories(path.parent_path());
    write_file(path, text);
  }
}

fs::path cached_sdk_folder(EmbeddedFiles files) {
  const fs::path cache = user_folder("XDG_CACHE_HOME", ".cache");
  if (!cache.is_absolute()) throw std::runtime_error("there is no home folder");
  std::string all;
  for (const auto& [name, text] : files) all.append(name).append(text);
  return cache / ("python-" + hash_text(hash_of(ref_to(all))));
}

}  // namespace

fs::path unpacked_python_sdk(const Registry& registry) {
  std::vector<EmbeddedFile> files = files_below(python_sdk_files(), "");
  for (const GameEntry& game : registry.games())
    std::ranges::copy(files_below(game.files, "python/holmgang/"), std::back_inserter(files));
  try {
    fs::path folder = cached_sdk_folder(files);
    unpack_sdk_into(folder, files);
    return folder;
  } catch (const std::runtime_error&) {
    static const ScratchFolder temporary;
    unpack_sdk_into(temporary.path(), files);
    return temporary.path();
  }
}

}  // namespace holmgang

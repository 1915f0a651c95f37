#include "hosting/programs/python_sdk.hpp"

#include <stdexcept>

#include "core/files.hpp"
#include "holmgang/core/archive.hpp"
#include "holmgang/core/error.hpp"
#include "hosting/programs/environment.hpp"
#include "hosting/programs/scratch_folder.hpp"
#include "python_sdk_files.hpp"

namespace holmgang {
namespace {

namespace fs = std::filesystem;

void unpack_sdk_into(const fs::path& folder) {
  for (const auto& [name, text] : python_sdk_files) {
    const fs::path path = folder / "holmgang" / name;
    if (fs::exists(path) && fs::file_size(path) == text.size() && read_file(path, text.size()) == text)
      continue;
    fs::create_directories(path.parent_path());
    write_file(path, text);
  }
}

fs::path cached_sdk_folder() {
  const fs::path cache = user_folder("XDG_CACHE_HOME", ".cache");
  if (!cache.is_absolute()) throw std::runtime_error("there is no home folder");
  std::string all;
  for (const auto& [name, text] : python_sdk_files) all.append(name).append(text);
  return cache / ("python-" + hash_text(hash_of(ref_to(all))));
}

}  // namespace

fs::path unpacked_python_sdk() {
  try {
    fs::path folder = cached_sdk_folder();
    unpack_sdk_into(folder);
    return folder;
  } catch (const std::runtime_error&) {
    static const ScratchFolder temporary;
    unpack_sdk_into(temporary.path());
    return temporary.path();
  }
}

}  // namespace holmgang

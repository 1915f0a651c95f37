#include "hosting/programs/python_sdk.hpp"

#include <stdexcept>

#include "holmgang/core/archive.hpp"
#include "holmgang/core/files.hpp"
#include "hosting/programs/environment.hpp"
#include "hosting/programs/scratch_folder.hpp"

namespace holmgang {

/// In a source file that the build writes.
EmbeddedFiles python_sdk_files();

namespace {

namespace fs = std::filesystem;

void unpack_sdk_into(const fs::path& folder, const TextFiles& files) {
  for (const auto& [name, text] : files) {
    const fs::path path = folder / "holmgang" / name;
    if (fs::exists(path) && fs::file_size(path) == text.size() && read_file(path, text.size()) == text)
      continue;
    fs::create_directories(path.parent_path());
    write_file(path, text);
  }
}

fs::path cached_sdk_folder(const TextFiles& files) {
  const fs::path cache = user_folder("XDG_CACHE_HOME", ".cache");
  if (!cache.is_absolute()) throw std::runtime_error("there is no home folder");
  std::string all;
  for (const auto& [name, text] : files) all.append(name).append(text);
  return cache / ("python-" + hash_text(hash_of(ref_to(all))));
}

}  // namespace

// What is generated comes from the field lists themselves, so it is current whatever the build embedded.
TextFiles python_sdk(const Registry& registry) {
  TextFiles files;
  for (const auto& [path, text] : python_sdk_files()) files.emplace(path, text);
  files["_sdk/common.py"] = common_python_types();
  for (const GameEntry& game : registry.games()) {
    const std::string folder = python_module_of(game) + "/";
    TextFiles own;
    for (const auto& [path, text] : files_below(game.files, "python/holmgang/" + folder))
      own.emplace(path, text);
    for (const TextFiles& layer : {own, python_types(game, own)}) {
      for (const auto& [path, text] : layer) files[folder + path] = text;
    }
  }
  return files;
}

fs::path unpacked_python_sdk(const Registry& registry) {
  const TextFiles files = python_sdk(registry);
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

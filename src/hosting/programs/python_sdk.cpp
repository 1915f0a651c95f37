#include "hosting/programs/python_sdk.hpp"

#include <unistd.h>

#include <cstdlib>
#include <system_error>

#include "core/files.hpp"
#include "holmgang/core/archive.hpp"
#include "holmgang/core/error.hpp"
#include "hosting/programs/environment.hpp"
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

struct TemporaryFolder {
  std::string path = (fs::temp_directory_path() / "holmgang-XXXXXX").string();
  pid_t owner = getpid();

  TemporaryFolder() {
    if (mkdtemp(path.data()) == nullptr)
      throw std::system_error(errno, std::generic_category(), "cannot make a folder for the Python SDK");
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    if (getpid() == owner) fs::remove_all(path, ignored);
  }
};

}  // namespace

fs::path unpacked_python_sdk() {
  try {
    fs::path folder = cached_sdk_folder();
    unpack_sdk_into(folder);
    return folder;
  } catch (const std::runtime_error&) {
    static const TemporaryFolder temporary;
    unpack_sdk_into(temporary.path);
    return temporary.path;
  }
}

}  // namespace holmgang

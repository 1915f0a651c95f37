#include "target.hpp"

#include <unistd.h>

#include <fstream>
#include <stdexcept>

namespace holmgang::fuzz {
namespace {

struct WorkFolder {
  WorkFolder() { std::filesystem::create_directories(path); }
  WorkFolder(const WorkFolder&) = delete;
  WorkFolder& operator=(const WorkFolder&) = delete;
  ~WorkFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
  }

  std::filesystem::path path =
      std::filesystem::temp_directory_path() / ("holmgang-fuzz-" + std::to_string(getpid()));
};

}  // namespace

void require(bool holds, const char* claim) {
  if (!holds) throw std::logic_error(std::string("it is not so that ") + claim);
}

std::string_view take_line(std::string_view& input) {
  const std::string_view line = input.substr(0, input.find('\n'));
  input.remove_prefix(std::min(line.size() + 1, input.size()));
  return line;
}

std::filesystem::path as_file(const std::string& name, std::string_view bytes) {
  static const WorkFolder folder;
  std::filesystem::path file = folder.path / name;
  // Some file systems flush a file that is cut and written again.
  std::filesystem::remove(file);
  std::ofstream(file, std::ios::binary) << bytes;
  return file;
}

}  // namespace holmgang::fuzz

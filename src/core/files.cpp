#include "holmgang/core/files.hpp"

#include <fcntl.h>
#include <fmt/chrono.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <memory>
#include <random>
#include <system_error>
#include <utility>

#include "holmgang/core/error.hpp"
#include "holmgang/core/unicode.hpp"

namespace holmgang {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse(const fs::path& path, std::string_view cause) {
  throw InputError(fmt::format("{}: {}", path.string(), cause));
}

std::string last_error() { return std::generic_category().message(errno); }

fs::path folder_of(const fs::path& path) { return path.has_parent_path() ? path.parent_path() : "."; }

struct CloseFile {
  void operator()(std::FILE* stream) const { std::fclose(stream); }
};

}  // namespace

std::string read_file(const fs::path& path, std::size_t most_bytes) {
  const std::unique_ptr<std::FILE, CloseFile> stream(std::fopen(path.c_str(), "rbe"));
  if (!stream) refuse(path, last_error());
  const std::string too_large = fmt::format("larger than the limit of {} MiB", most_bytes >> 20U);
  std::error_code has_no_size;
  const auto size = fs::file_size(path, has_no_size);
  if (!has_no_size && size > most_bytes) refuse(path, too_large);

  std::string bytes;
  bytes.reserve(has_no_size ? 0 : size);
  std::array<char, 65536> block{};
  while (std::feof(stream.get()) == 0) {
    bytes.append(block.data(), std::fread(block.data(), 1, block.size(), stream.get()));
    if (std::ferror(stream.get()) != 0) refuse(path, last_error());
    if (bytes.size() > most_bytes) refuse(path, too_large);
  }
  return bytes;
}

std::string read_text_file(const fs::path& path, std::size_t most_bytes) {
  const std::string bytes = read_file(path, most_bytes);
  return with_place(path.string(), [&] { return decode_text(bytes); });
}

void make_folder(const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) throw InputError(fmt::format("cannot make the folder {}: {}", folder.string(), error.message()));
}

void check_writable(const fs::path& path) {
  if (path.empty()) throw InputError("the name of the file to write is empty");
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (status.type() == fs::file_type::none) refuse(path, error.message());
  if (fs::is_directory(status)) refuse(path, "is a folder; give a file name");
  if (fs::exists(status) && !fs::is_regular_file(status)) refuse(path, "is not an ordinary file");
  const fs::path folder = folder_of(path);
  if (!fs::is_directory(folder, error)) refuse(path, fmt::format("there is no folder {}", folder.string()));
  if (access(folder.c_str(), W_OK) != 0 || (fs::exists(status) && access(path.c_str(), W_OK) != 0)) {
    refuse(path, "cannot be written: " + last_error());
  }
}

void check_distinct(const fs::path& input, const fs::path& output) {
  std::error_code either_is_missing;
  if (fs::equivalent(input, output, either_is_missing))
    refuse(output, "is the file being read; write to another");
}

SafeFile::SafeFile(const fs::path& path) {
  check_writable(path);
  path_ = fs::weakly_canonical(path);  // A symbolic link is written through, not replaced.
  temporary_ = folder_of(path_) / fmt::format(".holmgang-{:08x}.tmp", std::random_device()());
  stream_ = std::fopen(temporary_.c_str(), "wbxe");
  if (stream_ == nullptr) fail();
  std::error_code is_new;
  if (const fs::file_status old = fs::status(path_, is_new); !is_new) {
    fs::permissions(temporary_, old.permissions(), is_new);
  }
}

SafeFile::~SafeFile() {
  if (stream_ != nullptr) std::fclose(stream_);
  std::error_code already_renamed;
  fs::remove(temporary_, already_renamed);
}

void SafeFile::write(std::string_view bytes) {
  if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), stream_) != bytes.size()) fail();
}

void SafeFile::commit() {
  if (std::fflush(stream_) != 0 || fsync(fileno(stream_)) != 0) fail();
  if (std::fclose(std::exchange(stream_, nullptr)) != 0) fail();
  if (std::rename(temporary_.c_str(), path_.c_str()) != 0) fail();
  // Makes the new name durable too, where the file system can.
  if (const int folder = open(folder_of(path_).c_str(), O_RDONLY | O_CLOEXEC); folder >= 0) {
    fsync(folder);
    close(folder);
  }
}

void SafeFile::fail() const {
  throw std::system_error(errno, std::generic_category(), "cannot write " + path_.string());
}

void write_file(const fs::path& path, std::string_view bytes) {
  SafeFile file(path);
  file.write(bytes);
  file.commit();
}

std::string dated_name(const fs::path& folder, std::string_view stem, std::string_view extension) {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  localtime_r(&now, &local);
  const std::string dated = fmt::format("{}-{:%Y%m%d-%H%M%S}", stem, local);
  std::string name = dated + std::string(extension);
  for (int number = 2; fs::exists(fs::symlink_status(folder / name)); ++number)
    name = fmt::format("{}-{}{}", dated, number, extension);
  return name;
}

fs::path write_under_free_name(const fs::path& path, const std::function<void(const fs::path&)>& write) {
  fs::path name = path;
  for (int number = 2; !std::unique_ptr<std::FILE, CloseFile>(std::fopen(name.c_str(), "wbxe")); ++number) {
    if (errno != EEXIST)
      throw std::system_error(errno, std::generic_category(), "cannot write " + name.string());
    name.replace_filename(fmt::format("{}-{}{}", path.stem().string(), number, path.extension().string()));
  }
  try {
    write(name);
  } catch (...) {
    std::error_code ignored;
    fs::remove(name, ignored);
    throw;
  }
  return name;
}

}  // namespace holmgang

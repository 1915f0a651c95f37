#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

namespace holmgang {

/// Throws InputError, naming the file, if it cannot be read or is larger than `most_bytes`.
std::string read_file(const std::filesystem::path& path, std::size_t most_bytes);

/// As `read_file`, through `decode_text`.
std::string read_text_file(const std::filesystem::path& path, std::size_t most_bytes);

/// With its parents. Throws InputError if that fails.
void make_folder(const std::filesystem::path& folder);

/// Throws InputError if no file can be made at `path`. Call it before long work.
void check_writable(const std::filesystem::path& path);

/// Throws InputError if writing `output` would replace `input`.
void check_distinct(const std::filesystem::path& input, const std::filesystem::path& output);

/// As `check_writable`, and guards against a slip of the hand: a file with some other kind's extension is
/// never replaced.
void check_writable_as(const std::filesystem::path& path, std::string_view extension);

/// Writes to a temporary file that `commit` syncs and renames. Until then, and after any failure, the
/// old content stays whole. A failed write throws std::system_error.
class SafeFile {
 public:
  explicit SafeFile(const std::filesystem::path& path);
  SafeFile(const SafeFile&) = delete;
  SafeFile& operator=(const SafeFile&) = delete;
  ~SafeFile();

  void write(std::string_view bytes);
  void commit();

 private:
  [[noreturn]] void fail() const;

  std::filesystem::path path_;
  std::filesystem::path temporary_;
  std::FILE* stream_ = nullptr;
};

void write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace holmgang

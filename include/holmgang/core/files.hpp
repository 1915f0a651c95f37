#pragma once

#include <cstdio>
#include <filesystem>
#include <functional>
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

/// As `check_writable`, and guards against a slip of the hand: a file is replaced only if it is empty, or is
/// what Holmgang writes under this extension. Its content decides, whatever its name.
void check_writable_as(const std::filesystem::path& path, std::string_view extension);

/// The same for any kind of file. `is_one` is given the first MiB, and `kind` is as in "a chain".
void check_writable_as(const std::filesystem::path& path, std::string_view kind,
                       const std::function<bool(std::string_view)>& is_one);

/// The same for a log. It may hold any text, so what is refused is a link, a stored file or a database.
void check_writable_as_log(const std::filesystem::path& path);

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

/// A name that is free in `folder`, with the local date and time: STEM-20310228-235959.EXT.
std::string dated_name(const std::filesystem::path& folder, std::string_view stem,
                       std::string_view extension);

/// Calls `write` with the first free name of NAME.EXT, NAME-2.EXT and so on, and returns that name. No other
/// process gets the same one.
std::filesystem::path write_under_free_name(const std::filesystem::path& path,
                                            const std::function<void(const std::filesystem::path&)>& write);

}  // namespace holmgang

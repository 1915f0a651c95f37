#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

// What a zip or a folder holds, before any of it is read. Clutter is left out: hidden files, and what
// operating systems, editors and package managers add.
namespace holmgang::league {

struct ListedFile {
  std::string path;  ///< UTF-8 in composed form, with / between its parts. It may still be unsafe.
  std::uint64_t size = 0;
  /// Gives at most `size` bytes. Throws InputError for a link, and for what is damaged or encrypted.
  std::function<std::string()> read;
};

using Listing = std::vector<ListedFile>;

/// These throw InputError, which calls the zip or folder "it".
Listing list_zip(std::string bytes);
Listing list_zip_or_folder(const std::filesystem::path& path);

/// In lower case, with its dot.
std::string extension_of(std::string_view path);
/// Whether its name is that of a zip, or of an archive that `list_zip` refuses by name.
bool is_archive(std::string_view path);

}  // namespace holmgang::league

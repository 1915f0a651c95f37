#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>

#include "league/intake/listing.hpp"

// From what a student hands in to files that are safe to write into a folder.
namespace holmgang::league {

/// Bytes by path. A path is relative, printable UTF-8 with / between its parts, of which none is empty, . or
/// .. and none is also the name of a file.
using Files = std::map<std::string, std::string>;

inline constexpr std::size_t most_upload_bytes = std::size_t{16} << 20U;
/// This and the next count inner zips too, but not clutter such as .git or a venv, which is never unpacked.
inline constexpr std::size_t most_unpacked_bytes = std::size_t{32} << 20U;
inline constexpr std::size_t most_upload_files = 500;
/// Of a zip within a course system's download, which is read into memory with all its clutter.
inline constexpr std::size_t most_held_zip_bytes = std::size_t{256} << 20U;

/// Reads the files, within the limits, and takes them out of the folders that hold them all. Zips among them
/// are unpacked unless there is code beside them, whose data they may be. Never empty. Throws InputError, for
/// the student to read.
Files unpack_listing(const Listing& listing);

/// The same for one file, which may be a zip.
Files unpack_upload(std::string_view name, std::string_view bytes);

/// Whether its name is that of a program's source.
bool is_code(std::string_view path);

}  // namespace holmgang::league

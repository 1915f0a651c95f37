#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "holmgang/core/fields.hpp"

namespace holmgang {

/// One of Holmgang's binary file formats.
struct Format {
  std::string_view name;
  std::uint64_t version;
  std::size_t most_bytes;  ///< Unpacked.
};

/// The bytes of a file: "HOLMGANG", the format's name and version, then the packed content in one zstd frame
/// with a checksum.
std::string seal(const Format& format, ConstRef content);

/// Throws InputError saying whether the file is of another kind, newer, cut short, too large or corrupt.
void unseal(const Format& format, std::string_view bytes, Ref content);

}  // namespace holmgang

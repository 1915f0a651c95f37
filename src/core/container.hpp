#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "core/spool.hpp"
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

/// Text fields that may be too long for memory, by a path such as "frames.data". The file is the same as if
/// the fields held these bytes, but the fields themselves stay empty.
using SpooledFields = std::map<std::string, Spool>;
/// Gives a file block by block, and then nothing. The first block holds the whole file or at least 1 KiB.
using ByteSource = std::function<std::string_view()>;

void seal(const Format& format, ConstRef content, const SpooledFields& spooled, const ByteSink& file);
/// Fills those of `spooled` that the file has.
void unseal(const Format& format, const ByteSource& file, Ref content, SpooledFields& spooled);

}  // namespace holmgang

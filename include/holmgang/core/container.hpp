#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "holmgang/core/fields.hpp"

namespace holmgang {

class ByteReader;

/// A binary file format.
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
/// The same from a file, which its errors name. A value outside its field's limits is corrupt too.
void read_sealed(const Format& format, const std::filesystem::path& file, Ref content);

/// Takes the next piece of something long.
using ByteSink = std::function<void(std::string_view)>;
/// Gives a file block by block, and then nothing. The first block holds the whole file or at least 1 KiB.
using ByteSource = std::function<std::string_view()>;

/// Internal. As `seal` and `unseal`, for packed content that passes piece by piece. `write` gives `size`
/// bytes in all.
void seal_stream(const Format& format, std::uint64_t size, const std::function<void(const ByteSink&)>& write,
                 const ByteSink& file);
void unseal_stream(const Format& format, const ByteSource& file,
                   const std::function<void(ByteReader&)>& read);

}  // namespace holmgang

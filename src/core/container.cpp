#include "core/container.hpp"

#include <fmt/core.h>
#include <zstd.h>

#include <memory>
#include <new>

#include "core/binary.hpp"
#include "core/text.hpp"

namespace holmgang {
namespace {

constexpr std::string_view magic = "HOLMGANG";

[[noreturn]] void refuse_short(const Format& format) {
  throw InputError(fmt::format("the {} is truncated", format.name));
}

[[noreturn]] void refuse_corrupt(const Format& format, std::string_view cause) {
  throw InputError(fmt::format("the {} is corrupt: {}", format.name, cause));
}

/// Returns the compressed frame that follows the header.
std::string_view check_header(const Format& format, std::string_view bytes) {
  if (bytes.empty()) throw InputError(fmt::format("the file is empty, not a {}", format.name));
  if (!bytes.starts_with(magic.substr(0, bytes.size()))) {
    throw InputError(fmt::format("this is not a Holmgang {}", format.name));
  }
  ByteReader in(bytes);
  std::string_view name;
  std::uint64_t version = 0;
  try {
    in.take(magic.size());
    name = in.text();
    version = in.count();
  } catch (const InputError&) {
    refuse_short(format);
  }
  if (name != format.name) {
    throw InputError(fmt::format("this file is of kind {}, not a {}", in_quotes(name), format.name));
  }
  if (version == 0) refuse_corrupt(format, "there is no format version 0");
  if (version > format.version) {
    throw InputError(
        fmt::format("the {} has format version {}, but this Holmgang reads up to {}; use a newer one",
                    format.name, version, format.version));
  }
  return in.take(in.remaining());
}

/// The size that a frame's header gives, which is within the format's limit.
std::uint64_t claimed_size(const Format& format, std::string_view frame) {
  // zstd would also take skippable frames, and those of its versions before 0.8, which other code decodes.
  constexpr std::string_view frame_magic = "\x28\xB5\x2F\xFD";
  constexpr std::size_t longest_header = 18;
  if (!frame.starts_with(frame_magic.substr(0, frame.size())))
    refuse_corrupt(format, "it holds no zstd frame");
  const auto claimed = ZSTD_getFrameContentSize(frame.data(), frame.size());
  // A header can give these two codes as its size, too.
  if (claimed == ZSTD_CONTENTSIZE_ERROR && frame.size() < longest_header) refuse_short(format);
  if (claimed == ZSTD_CONTENTSIZE_ERROR || claimed == ZSTD_CONTENTSIZE_UNKNOWN)
    refuse_corrupt(format, "it does not give its size");
  if (claimed > format.most_bytes) {
    throw InputError(fmt::format("the {} unpacks to more than the limit of {} MiB", format.name,
                                 format.most_bytes >> 20U));
  }
  return claimed;
}

/// Grows with the real data, never by what the frame claims.
std::string decompress(const Format& format, std::string_view frame) {
  const std::uint64_t claimed = claimed_size(format, frame);
  const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
  if (!context) throw std::bad_alloc();
  std::string content;
  std::string block(ZSTD_DStreamOutSize(), '\0');
  ZSTD_inBuffer input{frame.data(), frame.size(), 0};
  for (std::size_t pending = 1; pending != 0;) {
    ZSTD_outBuffer output{block.data(), block.size(), 0};
    pending = ZSTD_decompressStream(context.get(), &output, &input);
    if (ZSTD_isError(pending) != 0) refuse_corrupt(format, lower_case(ZSTD_getErrorName(pending)));
    if (pending != 0 && output.pos == 0 && input.pos == input.size) refuse_short(format);
    content.append(block, 0, output.pos);
    if (content.size() > claimed) refuse_corrupt(format, "it is larger than it says");
  }
  if (input.pos != input.size) refuse_corrupt(format, "there is data after its end");
  return content;
}

std::size_t unless_failed(std::size_t zstd_result) {
  if (ZSTD_isError(zstd_result) != 0) throw std::runtime_error(ZSTD_getErrorName(zstd_result));
  return zstd_result;
}

}  // namespace

std::string seal(const Format& format, ConstRef content) {
  const std::string packed = pack(content);
  if (packed.size() > format.most_bytes) {
    throw std::runtime_error(
        fmt::format("the {} would pass the limit of {} MiB", format.name, format.most_bytes >> 20U));
  }
  std::string bytes(magic);
  put_text(bytes, format.name);
  put_count(bytes, format.version);

  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
  if (!context) throw std::bad_alloc();
  unless_failed(ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, 9));
  unless_failed(ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1));
  const std::size_t header = bytes.size();
  bytes.resize(header + ZSTD_compressBound(packed.size()));
  const std::size_t size = unless_failed(
      ZSTD_compress2(context.get(), &bytes[header], bytes.size() - header, packed.data(), packed.size()));
  bytes.resize(header + size);
  return bytes;
}

void unseal(const Format& format, std::string_view bytes, Ref content) {
  const std::string packed = decompress(format, check_header(format, bytes));
  try {
    unpack(packed, content);
  } catch (const InputError& error) {
    refuse_corrupt(format, error.what());
  }
}

}  // namespace holmgang

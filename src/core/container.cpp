#include "holmgang/core/container.hpp"

#include <fmt/core.h>
#include <zstd.h>

#include <algorithm>
#include <exception>
#include <memory>
#include <new>
#include <utility>

#include "core/binary.hpp"
#include "core/bytes.hpp"
#include "holmgang/core/archive.hpp"
#include "holmgang/core/files.hpp"
#include "holmgang/core/text.hpp"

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

/// Unpacks a file's frame block by block, so that memory follows the real data, never what the frame claims.
class FrameReader {
 public:
  FrameReader(const Format& format, const ByteSource& file) : format_(format), file_(file) {
    if (!context_) throw std::bad_alloc();
    const std::string_view frame = check_header(format, file());
    size_ = claimed_size(format, frame);
    input_ = {frame.data(), frame.size(), 0};
  }

  std::uint64_t size() const { return size_; }

  /// Empty once the file has been read to its end and found whole. After a failure it fails again.
  std::string next() {
    if (failure_) std::rethrow_exception(failure_);
    try {
      return unpack_block();
    } catch (const InputError&) {
      failure_ = std::current_exception();
      throw;
    }
  }

  void check_rest() {
    while (!next().empty()) {
    }
  }

 private:
  bool has_input() {
    if (input_.pos == input_.size) {
      const std::string_view block = file_();
      input_ = {block.data(), block.size(), 0};
    }
    return input_.pos < input_.size;
  }

  std::string unpack_block() {
    std::string block(std::min<std::uint64_t>(ZSTD_DStreamOutSize(), size_ - unpacked_ + 1), '\0');
    ZSTD_outBuffer output{block.data(), block.size(), 0};
    while (pending_ != 0 && output.pos == 0) {
      const bool fed = has_input();
      pending_ = ZSTD_decompressStream(context_.get(), &output, &input_);
      if (ZSTD_isError(pending_) != 0) refuse_corrupt(format_, lower_case(ZSTD_getErrorName(pending_)));
      if (pending_ != 0 && output.pos == 0 && !fed) refuse_short(format_);
    }
    unpacked_ += output.pos;
    if (unpacked_ > size_) refuse_corrupt(format_, "it is larger than it says");
    if (pending_ == 0 && has_input()) refuse_corrupt(format_, "there is data after its end");
    block.resize(output.pos);
    return block;
  }

  const Format& format_;
  const ByteSource& file_;
  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context_{ZSTD_createDCtx(), ZSTD_freeDCtx};
  ZSTD_inBuffer input_{};
  std::uint64_t size_ = 0, unpacked_ = 0;
  std::size_t pending_ = 1;
  std::exception_ptr failure_;
};

std::size_t unless_failed(std::size_t zstd_result) {
  if (ZSTD_isError(zstd_result) != 0) throw std::runtime_error(ZSTD_getErrorName(zstd_result));
  return zstd_result;
}

using Compressor = std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)>;

Compressor compressor_for(const Format& format, std::uint64_t size) {
  if (size > format.most_bytes) {
    throw std::runtime_error(
        fmt::format("the {} would pass the limit of {} MiB", format.name, format.most_bytes >> 20U));
  }
  Compressor context(ZSTD_createCCtx(), ZSTD_freeCCtx);
  if (!context) throw std::bad_alloc();
  unless_failed(ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, 9));
  unless_failed(ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1));
  unless_failed(ZSTD_CCtx_setPledgedSrcSize(context.get(), size));
  return context;
}

std::string file_header(const Format& format) {
  std::string bytes(magic);
  put_text(bytes, format.name);
  put_count(bytes, format.version);
  return bytes;
}

}  // namespace

std::string seal(const Format& format, ConstRef content) {
  const std::string packed = pack(content);
  const Compressor context = compressor_for(format, packed.size());
  std::string bytes = file_header(format);
  const std::size_t header = bytes.size();
  bytes.resize(header + ZSTD_compressBound(packed.size()));
  const std::size_t size = unless_failed(
      ZSTD_compress2(context.get(), &bytes[header], bytes.size() - header, packed.data(), packed.size()));
  bytes.resize(header + size);
  return bytes;
}

void unseal(const Format& format, std::string_view bytes, Ref content) {
  const ByteSource file = [&] { return std::exchange(bytes, {}); };
  FrameReader frame(format, file);
  std::string packed;
  for (std::string block = frame.next(); !block.empty(); block = frame.next()) packed += block;
  try {
    unpack(packed, content);
  } catch (const InputError& error) {
    refuse_corrupt(format, error.what());
  }
}

void read_sealed(const Format& format, const std::filesystem::path& file, Ref content) {
  const std::string bytes = read_file(file, format.most_bytes);
  with_place(file.string(), [&] {
    unseal(format, bytes, content);
    if (const auto fault = find_invalid(content)) refuse_corrupt(format, *fault);
  });
}

void seal_stream(const Format& format, std::uint64_t size, const std::function<void(const ByteSink&)>& write,
                 const ByteSink& file) {
  const Compressor context = compressor_for(format, size);
  std::string block(ZSTD_CStreamOutSize(), '\0');
  const auto compress = [&](std::string_view bytes, ZSTD_EndDirective directive) {
    ZSTD_inBuffer input{bytes.data(), bytes.size(), 0};
    for (bool done = false; !done;) {
      ZSTD_outBuffer output{block.data(), block.size(), 0};
      const std::size_t unflushed =
          unless_failed(ZSTD_compressStream2(context.get(), &output, &input, directive));
      file({block.data(), output.pos});
      done = directive == ZSTD_e_end ? unflushed == 0 : input.pos == input.size;
    }
  };
  file(file_header(format));
  write([&](std::string_view bytes) { compress(bytes, ZSTD_e_continue); });
  compress("", ZSTD_e_end);
}

void unseal_stream(const Format& format, const ByteSource& file,
                   const std::function<void(ByteReader&)>& read) {
  FrameReader frame(format, file);
  ByteReader in(frame.size(), [&] { return frame.next(); });
  try {
    read(in);
    frame.check_rest();
  } catch (const InputError& error) {
    frame.check_rest();  // Damage to the frame is the truer cause.
    refuse_corrupt(format, error.what());
  }
}

}  // namespace holmgang

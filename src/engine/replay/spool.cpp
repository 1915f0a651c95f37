#include "engine/replay/spool.hpp"

#include <fcntl.h>
#include <unistd.h>
#include <zstd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <filesystem>
#include <optional>
#include <system_error>
#include <utility>

namespace holmgang {
namespace {

constexpr std::size_t spool_block_bytes = std::size_t{256} << 10U;
constexpr std::size_t spool_held_bytes = std::size_t{4} << 20U;

}  // namespace

class Spool::File {
 public:
  File() {
    std::error_code no_folder;
    std::string name = std::filesystem::temp_directory_path(no_folder) / "holmgang-XXXXXX";
    if (!no_folder) descriptor_ = mkostemp(name.data(), O_CLOEXEC);
    if (descriptor_ >= 0) unlink(name.c_str());
  }
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File() {
    if (descriptor_ >= 0) close(descriptor_);
  }

  /// Where the bytes are, if all could be written.
  std::optional<std::uint64_t> add(std::string_view bytes) {
    const std::uint64_t offset = size_.fetch_add(bytes.size());
    const ssize_t written = pwrite(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
    return std::cmp_equal(written, bytes.size()) ? std::optional(offset) : std::nullopt;
  }

  std::string read(std::uint64_t offset, std::size_t size) const {
    std::string bytes(size, '\0');
    const ssize_t got = pread(descriptor_, bytes.data(), size, static_cast<off_t>(offset));
    if (std::cmp_not_equal(got, size))
      throw std::system_error(got < 0 ? errno : EIO, std::generic_category(), "cannot read a temporary file");
    return bytes;
  }

 private:
  int descriptor_ = -1;
  std::atomic<std::uint64_t> size_ = 0;
};

void Spool::append(std::string_view bytes) {
  open_ += bytes;
  if (open_.size() >= spool_block_bytes) close_block();
}

void Spool::close_block() {
  std::string room(ZSTD_compressBound(open_.size()), '\0');
  const std::size_t frame_size = ZSTD_compress(room.data(), room.size(), open_.data(), open_.size(), 1);
  if (ZSTD_isError(frame_size) != 0) throw std::runtime_error(ZSTD_getErrorName(frame_size));
  const std::string_view frame(room.data(), frame_size);

  if (!file_ && held_bytes_ >= spool_held_bytes) file_ = std::make_shared<File>();
  const std::optional<std::uint64_t> offset = file_ ? file_->add(frame) : std::nullopt;
  blocks_.push_back({size(), std::string(offset ? "" : frame), offset.value_or(0), frame_size});
  held_bytes_ += blocks_.back().frame.size();
  closed_bytes_ = size();
  open_.clear();
}

std::string Spool::read(std::uint64_t offset) const {
  if (offset >= closed_bytes_) return open_.substr(offset - closed_bytes_);
  const auto block = std::ranges::upper_bound(blocks_, offset, {}, &Block::end);
  const std::uint64_t start = block == blocks_.begin() ? 0 : std::prev(block)->end;
  const std::string frame =
      block->frame.empty() ? file_->read(block->file_offset, block->frame_size) : block->frame;
  std::string bytes(block->end - start, '\0');
  const std::size_t result = ZSTD_decompress(bytes.data(), bytes.size(), frame.data(), frame.size());
  if (ZSTD_isError(result) != 0) throw std::runtime_error(ZSTD_getErrorName(result));
  bytes.erase(0, offset - start);
  return bytes;
}

void Spool::copy_to(const ByteSink& sink) const {
  for (std::uint64_t offset = 0; offset < size();) {
    const std::string block = read(offset);
    sink(block);
    offset += block.size();
  }
}

}  // namespace holmgang

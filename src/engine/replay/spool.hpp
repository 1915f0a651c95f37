#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/bytes.hpp"
#include "holmgang/core/container.hpp"

namespace holmgang {

/// Any number of bytes in a few megabytes of memory. They are compressed in blocks, and those that pass that
/// size go to a temporary file with no name. A block that cannot be written there stays in memory.
/// Several threads may read at once.
class Spool {
 public:
  /// These bytes stay together in one block.
  void append(std::string_view bytes);
  std::uint64_t size() const { return closed_bytes_ + open_.size(); }

  /// From `offset` to the end of its block. Empty at `size`.
  std::string read(std::uint64_t offset) const;
  void copy_to(const ByteSink& sink) const;

 private:
  class File;
  struct Block {
    std::uint64_t end = 0;
    std::string frame;  ///< Empty if it is in the file.
    std::uint64_t file_offset = 0;
    std::size_t frame_size = 0;
  };

  void close_block();

  std::vector<Block> blocks_;
  std::string open_;
  std::uint64_t closed_bytes_ = 0;
  std::size_t held_bytes_ = 0;
  std::shared_ptr<File> file_;  ///< It only grows, so copies share it.
};

}  // namespace holmgang

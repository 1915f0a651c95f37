#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <functional>
#include <string>
#include <string_view>
#include <utility>

#include "holmgang/core/error.hpp"

// The primitives of every binary format: LEB128 counts, zigzag integers, little-endian reals.
namespace holmgang {

static_assert(std::endian::native == std::endian::little);

inline void put_count(std::string& out, std::uint64_t count) {
  for (; count >= 0x80; count >>= 7U) out += static_cast<char>(count | 0x80U);
  out += static_cast<char>(count);
}

inline void put_integer(std::string& out, std::int64_t number) {
  put_count(out, static_cast<std::uint64_t>(number) << 1U ^ static_cast<std::uint64_t>(number >> 63));
}

inline void put_text(std::string& out, std::string_view text) {
  put_count(out, text.size());
  out += text;
}

/// Throws InputError on reading past the end.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}
  /// Reads `size` bytes that come block by block. What it returns is then valid only until the next read.
  ByteReader(std::uint64_t size, std::function<std::string()> next_block)
      : to_come_(size), next_block_(std::move(next_block)) {}
  ByteReader(const ByteReader&) = delete;
  ByteReader& operator=(const ByteReader&) = delete;

  bool at_end() const { return remaining() == 0; }
  std::size_t remaining() const { return rest_.size() + to_come_; }

  std::string_view take(std::uint64_t count) {
    if (count > rest_.size()) fetch(count);
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }
  std::uint64_t count() {
    std::uint64_t value = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
      const std::uint64_t byte = static_cast<unsigned char>(take(1)[0]);
      value |= (byte & 0x7fU) << shift;
      if (byte < 0x80) return value;
    }
    throw InputError("a number is too long");
  }
  std::int64_t integer() {
    const std::uint64_t folded = count();
    return static_cast<std::int64_t>(folded >> 1U ^ (0 - (folded & 1U)));
  }
  std::string_view text() { return take(count()); }
  template <class T>
  T raw() {
    T value{};
    take(sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value);
    return value;
  }

 private:
  void fetch(std::uint64_t count) {
    if (count > remaining()) throw InputError("the data ends too early");
    if (count > std::uint64_t{1} << 28U) throw InputError("a value is too large");
    window_.erase(0, window_.size() - rest_.size());
    rest_ = window_;
    while (window_.size() < count) {
      const std::string block = next_block_();
      if (block.empty() || block.size() > to_come_) throw InputError("the data is not as long as it says");
      to_come_ -= block.size();
      rest_ = window_ += block;
    }
  }

  std::string_view rest_;
  std::uint64_t to_come_ = 0;
  std::function<std::string()> next_block_;
  std::string window_;
};

}  // namespace holmgang

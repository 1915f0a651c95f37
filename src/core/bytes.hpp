#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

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

  bool at_end() const { return rest_.empty(); }
  std::size_t remaining() const { return rest_.size(); }

  std::string_view take(std::uint64_t count) {
    if (count > rest_.size()) throw InputError("the data ends too early");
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
  std::string_view rest_;
};

}  // namespace holmgang

#include "server/stream/encodings.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <bit>
#include <limits>
#include <stdexcept>

namespace holmgang::server {

std::string base64(const std::vector<float>& numbers) {
  static_assert(std::endian::native == std::endian::little);
  return base64(
      std::string_view(reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(float)));
}

std::string gzip(std::string_view bytes) {
  constexpr int with_gzip_header = 16;
  z_stream stream{};
  if (bytes.size() > std::numeric_limits<uInt>::max() / 2 ||
      deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, MAX_WBITS + with_gzip_header, 8,
                   Z_DEFAULT_STRATEGY) != Z_OK) {
    throw std::runtime_error("the match is too large to compress");
  }
  std::string packed(deflateBound(&stream, bytes.size()), '\0');
  stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  const int status = deflate(&stream, Z_FINISH);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  if (status != Z_STREAM_END) throw std::runtime_error("cannot compress the match");
  return packed;
}

}  // namespace holmgang::server

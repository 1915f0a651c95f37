#include "server/stream/encodings.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <bit>
#include <memory>
#include <stdexcept>

namespace holmgang::server {

std::string base64(const std::vector<float>& numbers) {
  static_assert(std::endian::native == std::endian::little);
  return base64(
      std::string_view(reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(float)));
}

void gzip(const std::function<void(const ByteSink&)>& write, const ByteSink& sink) {
  constexpr int with_gzip_header = 16;
  z_stream stream{};
  if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, MAX_WBITS + with_gzip_header, 8,
                   Z_DEFAULT_STRATEGY) != Z_OK) {
    throw std::runtime_error("cannot compress the match");
  }
  const std::unique_ptr<z_stream, decltype(&deflateEnd)> ending(&stream, deflateEnd);
  std::string block(std::size_t{3} << 14U, '\0');  // Base64 pads what is no multiple of three.
  std::size_t filled = 0;
  const auto compress = [&](std::string_view bytes, int flush) {
    stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    stream.avail_in = static_cast<uInt>(bytes.size());
    do {
      if (filled == block.size()) {
        sink(block);
        filled = 0;
      }
      stream.next_out = reinterpret_cast<Bytef*>(&block[filled]);
      stream.avail_out = static_cast<uInt>(block.size() - filled);
      if (deflate(&stream, flush) == Z_STREAM_ERROR) throw std::runtime_error("cannot compress the match");
      filled = block.size() - stream.avail_out;
    } while (stream.avail_out == 0);
  };
  write([&](std::string_view bytes) { compress(bytes, Z_NO_FLUSH); });
  compress("", Z_FINISH);
  sink(std::string_view(block).substr(0, filled));
}

void gzip_in_base64(const std::function<void(const ByteSink&)>& write, const ByteSink& sink) {
  gzip(write, [&](std::string_view piece) { sink(base64(piece)); });
}

}  // namespace holmgang::server

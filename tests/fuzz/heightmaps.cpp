// An input's first line is the file's name, with any settings after it, and the rest is its content.

#include <zlib.h>

#include "holmgang/core/text.hpp"
#include "mutators.hpp"
#include "support/tiff_writer.hpp"
#include "world/import/import.hpp"

namespace holmgang::fuzz {
namespace {

constexpr std::string_view png_start = "a.png\n\x89PNG\r\n\x1a\n";

struct PngChunk {
  std::string type, data;  ///< That of IDAT is not compressed.
};

std::string big_endian(std::size_t number) {
  return {static_cast<char>(number >> 24U), static_cast<char>(number >> 16U), static_cast<char>(number >> 8U),
          static_cast<char>(number)};
}

const Bytef* zlib_bytes(std::string_view text) { return reinterpret_cast<const Bytef*>(text.data()); }

/// Passes the bytes through `compress` or `uncompress`.
std::string through_zlib(decltype(&compress) convert, std::string_view bytes) {
  std::string converted(1U << 14U, '\0');
  uLongf size = converted.size();
  convert(reinterpret_cast<Bytef*>(converted.data()), &size, zlib_bytes(bytes), bytes.size());
  converted.resize(size);
  return converted;
}

std::string png_input(const std::vector<PngChunk>& chunks) {
  std::string input(png_start);
  for (const auto& [type, data] : chunks) {
    const std::string body = type + (type == "IDAT" ? through_zlib(compress, data) : data);
    input +=
        big_endian(body.size() - type.size()) + body + big_endian(crc32_z(0, zlib_bytes(body), body.size()));
  }
  return input;
}

std::vector<PngChunk> chunks_of(std::string_view input) {
  constexpr std::size_t framing = 12;
  std::vector<PngChunk> chunks;
  for (input.remove_prefix(png_start.size()); input.size() >= framing;) {
    const std::size_t length =
        std::min<std::size_t>(zlib_bytes(input)[2] * 256 + zlib_bytes(input)[3], input.size() - framing);
    PngChunk& chunk =
        chunks.emplace_back(PngChunk{std::string(input.substr(4, 4)), std::string(input.substr(8, length))});
    if (chunk.type == "IDAT") chunk.data = through_zlib(uncompress, chunk.data);
    input.remove_prefix(length + framing);
  }
  return chunks;
}

/// Four pixels square. Its bytes are small enough to be filter types and palette entries.
std::string png_seed(char depth, char colour_type, char interlace, std::vector<PngChunk> chunks = {}) {
  std::string pixels;
  for (int i = 0; i < 160; ++i) pixels += static_cast<char>(i * i / 7 % 3);
  chunks.insert(chunks.begin(),
                {"IHDR", big_endian(4) + big_endian(4) + std::string{depth, colour_type, 0, 0, interlace}});
  chunks.push_back({"IDAT", pixels});
  chunks.push_back({"IEND", ""});
  return png_input(chunks);
}

template <class T>
std::string tiff_seed(const char* mode, const test::TiffLayout& layout) {
  return "a.tif\n" + test::TiffWriter(mode)
                         .doubles(33'550, {0.01, 0.01, 1})
                         .doubles(33'922, {0, 0, 0, 7, 46, 0})
                         .shorts(34'735, {1, 1, 0, 1, 1024, 0, 1, 2})
                         .text(TIFFTAG_GDAL_NODATA, "10")
                         .text(TIFFTAG_GDAL_METADATA,
                               R"(<GDALMetadata><Item sample="0" role="scale">2</Item></GDALMetadata>)")
                         .image<T>(layout, [](int x, int y, int /*band*/) { return 10 + x + y; })
                         .template image<std::uint8_t>(
                             {.width = layout.width, .height = layout.height, .kind = FILETYPE_MASK},
                             [](int, int, int) { return 255; })
                         .bytes();
}

std::vector<std::string> heightmap_seeds() {
  using namespace std::string_literals;
  const std::string survey =
      "a.asc\nncols 3\nnrows 2\nxllcorner 7\nyllcorner 46\ncellsize 0.01\nNODATA_value -9999\n1 2 3,5\n4 "
      "5 -9999\n";
  return {png_seed(8, 0, 0),
          png_seed(16, 4, 0),
          png_seed(8, 3, 0, {{"PLTE", "\x80\1\2\x80\2\0\x80\3\7"s}}),
          png_seed(8, 4, 1),
          png_seed(8, 3, 0, {{"PLTE", "aaabbbccc"}, {"tRNS", "\0"s}}),
          tiff_seed<std::int16_t>("wb", {.width = 4, .height = 6}),
          tiff_seed<float>(
              "w8", {.compression = COMPRESSION_LZW, .predictor = PREDICTOR_FLOATINGPOINT, .tile = 16}),
          tiff_seed<std::uint32_t>("w", {.bands = 2, .compression = COMPRESSION_ZSTD, .is_planar = true}),
          tiff_seed<std::uint8_t>(
              "w", {.bands = 3, .compression = COMPRESSION_PACKBITS, .photometric = PHOTOMETRIC_RGB}),
          survey,
          "a.asc\nNCOLS 2\r\nNROWS 2\r\nxllcenter 0\r\ndx 2\r\ndy 3\r\n1e2 nan 90 80\r\n",
          "N46E007.hgt\n\0\5\0\6\0\7\0\6\x80\0\0\7\xff\xfe\0\6\0\7"s,
          "a.r16\n\1\1\2\1\3\1\4\1"s,
          "a.raw type=uint8\n\1\2\3\4\5\6\7\6\5"s,
          "a.raw type=int16 width=8 rows=8 byte_order=big\n" + std::string(64, '\1') + std::string(70, '\2'),
          "a.r32 type=float32 width=2\n\0\0\x80?\0\0\0@\0\0\0@\0\0@@"s};
}

void mutate_heightmap(std::string& input, Mutation& mutation) {
  if (input.starts_with("a.tif\n")) {
    // A TIFF is full of offsets, which a change of length would spoil.
    const std::size_t length = input.size();
    mutation.apply_to_bytes(input);
    if (mutation.random.chance(0.9F)) input.resize(length);
    return;
  }
  if (!input.starts_with(png_start) || mutation.random.chance(0.1F)) return mutate_text(input, mutation);
  std::vector<PngChunk> chunks = chunks_of(input);
  if (chunks.empty()) return mutation.apply_to_bytes(input);
  PngChunk& chunk = chunks[mutation.random.below(static_cast<int>(chunks.size()))];
  const std::size_t length = chunk.data.size();
  mutation.apply_to_bytes(chunk.data);
  if (chunk.type == "IHDR") chunk.data.resize(length);
  input = png_input(chunks);
}

void read_heightmap(std::string_view input) {
  const std::vector<std::string_view> words = split(take_line(input), ' ');
  Settings settings;
  for (std::size_t i = 1; i < words.size(); ++i) settings.push_back(parse_setting(words[i], ""));
  const Heightmap heightmap =
      decode_heightmap(input, words.empty() ? "" : words[0], import_parameters(settings).format);
  require(std::ssize(heightmap.samples) == heightmap.width * heightmap.height, "the samples fill the grid");
  import_heightmap(heightmap, {{"size", "50"}}, 1, Stage::surface);
}

}  // namespace

const Target heightmap_target{"heightmap", heightmap_seeds, mutate_heightmap, read_heightmap};

}  // namespace holmgang::fuzz

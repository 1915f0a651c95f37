#include "world/import/tiff_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "holmgang/core/error.hpp"
#include "holmgang/core/limits.hpp"
#include "holmgang/core/text.hpp"

namespace holmgang {
namespace {

// Unpacked. The largest heightmap fits in one strip of floats, and in tiles of a few bands.
constexpr std::size_t most_tiff_block_bytes = std::size_t{256} << 20U;
constexpr std::size_t most_tiff_bytes = std::size_t{1} << 30U;
constexpr std::size_t most_tiff_images = 64;

/// Gives the sample at an index of a row, as libtiff has unpacked it.
using TiffSampleReader = double (*)(const unsigned char* row, std::size_t index, int bits);

template <class T>
double whole_tiff_sample(const unsigned char* row, std::size_t index, int /*bits*/) {
  T sample;
  std::memcpy(&sample, row + index * sizeof(T), sizeof(T));
  return static_cast<double>(sample);
}

double half_float_tiff_sample(const unsigned char* row, std::size_t index, int bits) {
  const auto half = static_cast<int>(whole_tiff_sample<std::uint16_t>(row, index, bits));
  const int exponent = (half >> 10) & 31;
  if (exponent == 31) return std::numeric_limits<double>::quiet_NaN();
  const double size = std::ldexp((half & 1023) + (exponent > 0 ? 1024 : 0), std::max(exponent, 1) - 25);
  return half >= 32'768 ? -size : size;
}

/// Odd depths are packed with the highest bit first.
template <bool is_signed>
double packed_tiff_sample(const unsigned char* row, std::size_t index, int bits) {
  std::int64_t sample = 0;
  for (std::size_t bit = index * bits; bit < (index + 1) * bits; ++bit)
    sample = 2 * sample + ((row[bit / 8] >> (7 - bit % 8)) & 1);
  if (is_signed && sample >> (bits - 1) != 0) sample -= std::int64_t{1} << bits;
  return static_cast<double>(sample);
}

template <class Unsigned>
TiffSampleReader whole_tiff_reader(bool is_signed) {
  return is_signed ? whole_tiff_sample<std::make_signed_t<Unsigned>> : whole_tiff_sample<Unsigned>;
}

TiffSampleReader tiff_sample_reader(int format, int bits) {
  if (format == SAMPLEFORMAT_IEEEFP) {
    if (bits == 16) return half_float_tiff_sample;
    if (bits == 32) return whole_tiff_sample<float>;
    if (bits == 64) return whole_tiff_sample<double>;
  } else if (format == SAMPLEFORMAT_INT || format == SAMPLEFORMAT_UINT || format == SAMPLEFORMAT_VOID) {
    const bool is_signed = format == SAMPLEFORMAT_INT;
    if (bits == 8) return whole_tiff_reader<std::uint8_t>(is_signed);
    if (bits == 16) return whole_tiff_reader<std::uint16_t>(is_signed);
    if (bits == 32) return whole_tiff_reader<std::uint32_t>(is_signed);
    if (bits == 64) return whole_tiff_reader<std::uint64_t>(is_signed);
    // GDAL and libtiff disagree on the order of three bytes.
    if (bits >= 1 && bits < 32 && bits != 24)
      return is_signed ? packed_tiff_sample<true> : packed_tiff_sample<false>;
  }
  throw InputError(fmt::format(
      "its samples of {} bits are of a kind that cannot be read; export it with 32-bit floats", bits));
}

/// Those that GDAL writes heights with. The others are for faxes and old scanners.
void check_tiff_compression(std::uint16_t scheme) {
  constexpr std::array usual{COMPRESSION_NONE,     COMPRESSION_LZW,  COMPRESSION_ADOBE_DEFLATE,
                             COMPRESSION_DEFLATE,  COMPRESSION_ZSTD, COMPRESSION_LZMA,
                             COMPRESSION_PACKBITS, COMPRESSION_LERC, COMPRESSION_JPEG,
                             COMPRESSION_WEBP};
  if (std::ranges::find(usual, scheme) != usual.end() && TIFFIsCODECConfigured(scheme) != 0) return;
  throw InputError(
      fmt::format("its compression, number {}, cannot be read; export it with deflate or LZW", scheme));
}

}  // namespace

/// How an image is cut into strips or tiles.
struct TiffFile::Blocks {
  int width = 0, height = 0;
  int bands = 1;  ///< In one block.
  std::size_t row_bytes = 0;
};

TiffFile::TiffFile(std::string_view bytes) : bytes_(bytes) {
  const auto read = [](thandle_t handle, void* target, tmsize_t count) {
    TiffFile& self = *static_cast<TiffFile*>(handle);
    const std::size_t copied = self.position_ < self.bytes_.size()
                                   ? self.bytes_.copy(static_cast<char*>(target), count, self.position_)
                                   : 0;
    self.position_ += copied;
    self.is_truncated_ |= std::cmp_less(copied, count);
    return static_cast<tmsize_t>(copied);
  };
  const auto seek = [](thandle_t handle, toff_t offset, int whence) -> toff_t {
    TiffFile& self = *static_cast<TiffFile*>(handle);
    if (whence != SEEK_SET) offset += whence == SEEK_CUR ? self.position_ : self.bytes_.size();
    return self.position_ = offset;
  };
  const auto size = [](thandle_t handle) -> toff_t { return static_cast<TiffFile*>(handle)->bytes_.size(); };
  const auto write = [](thandle_t, void*, tmsize_t) -> tmsize_t { return -1; };

  const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(TIFFOpenOptionsAlloc(),
                                                                                 TIFFOpenOptionsFree);
  if (!options) throw std::bad_alloc();
  TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), most_tiff_block_bytes * 3 / 2);
  TIFFOpenOptionsSetErrorHandlerExtR(options.get(), note_error, this);
  TIFFOpenOptionsSetWarningHandlerExtR(options.get(), note_warning, this);
  tiff_.reset(TIFFClientOpenExt(
      "TIFF", "rm", this, read, write, seek, [](thandle_t) { return 0; }, size, nullptr, nullptr,
      options.get()));
  check(tiff_ != nullptr);
}

// Returning 1 keeps a message from libtiff's global handlers, which print.
int TiffFile::note_error(TIFF* /*tiff*/, void* self, const char* /*module*/, const char* format,
                         va_list arguments) {
  auto& cause = static_cast<TiffFile*>(self)->cause_;
  std::vsnprintf(cause.data(), cause.size(), format, arguments);
  return 1;
}

/// Most warnings are of GeoTIFF's own tags. But libtiff pads a list of blocks that is too short, which would
/// pass for a sparse file.
int TiffFile::note_warning(TIFF* /*tiff*/, void* self, const char* module, const char* /*format*/,
                           va_list /*arguments*/) {
  if (module != nullptr && std::string_view(module) == "TIFFFetchStripThing")
    static_cast<TiffFile*>(self)->lacks_blocks_ = true;
  return 1;
}

void TiffFile::check(bool succeeded) const {
  // libtiff goes on without a tag that lies past the end, though it may be the one for missing data.
  if (is_truncated_) throw InputError("the TIFF is truncated; download or export it again");
  if (succeeded) return;
  const std::string cause = cause_[0] == '\0' ? "" : " (" + printable(cause_.data()) + ")";
  throw InputError(fmt::format("the TIFF is damaged{}; download or export it again", cause));
}

std::vector<TiffFile::Image> TiffFile::images() {
  select({});
  std::vector<Image> found;
  do {
    const auto kind = get<std::uint32_t>(TIFFTAG_SUBFILETYPE);
    found.push_back({static_cast<std::uint32_t>(found.size()), get<std::uint32_t>(TIFFTAG_IMAGEWIDTH),
                     get<std::uint32_t>(TIFFTAG_IMAGELENGTH), (kind & FILETYPE_REDUCEDIMAGE) != 0,
                     (kind & FILETYPE_MASK) != 0});
  } while (found.size() < most_tiff_images && TIFFReadDirectory(tiff_.get()) != 0);
  check(true);
  return found;
}

void TiffFile::select(const Image& image) {
  lacks_blocks_ = false;
  check(TIFFSetDirectory(tiff_.get(), image.directory) != 0);
  if (get<std::uint16_t>(TIFFTAG_COMPRESSION) == COMPRESSION_JPEG)
    TIFFSetField(tiff_.get(), TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
}

/// How libtiff hands out a tag depends on whether it, or another library in this process, has declared it.
template <class T>
std::vector<T> TiffFile::values(std::uint32_t tag, TIFFDataType type) const {
  const TIFFField* field = TIFFFindField(tiff_.get(), tag, TIFF_ANY);
  if (field == nullptr || TIFFFieldDataType(field) != type) return {};
  const T* first = nullptr;
  std::uint32_t count = 0;
  if (TIFFFieldPassCount(field) == 0) {
    if (type == TIFF_ASCII && TIFFGetField(tiff_.get(), tag, &first) != 0 && first != nullptr)
      count = static_cast<std::uint32_t>(std::strlen(reinterpret_cast<const char*>(first)));
  } else if (TIFFFieldReadCount(field) == TIFF_VARIABLE2) {
    TIFFGetField(tiff_.get(), tag, &count, &first);
  } else if (std::uint16_t few = 0; TIFFGetField(tiff_.get(), tag, &few, &first) != 0) {
    count = few;
  }
  return first == nullptr ? std::vector<T>() : std::vector<T>(first, first + count);
}

std::vector<double> TiffFile::doubles(std::uint32_t tag) const { return values<double>(tag, TIFF_DOUBLE); }

std::vector<std::uint16_t> TiffFile::shorts(std::uint32_t tag) const {
  return values<std::uint16_t>(tag, TIFF_SHORT);
}

std::string TiffFile::text(std::uint32_t tag) const {
  const std::vector<char> letters = values<char>(tag, TIFF_ASCII);
  return {letters.begin(), std::ranges::find(letters, '\0')};
}

int TiffFile::alpha_band() const {
  std::uint16_t count = 0;
  const std::uint16_t* kinds = nullptr;
  TIFFGetField(tiff_.get(), TIFFTAG_EXTRASAMPLES, &count, &kinds);
  for (std::uint16_t extra = 0; extra < count; ++extra) {
    const int band = get<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL) - count + extra;
    if (band > 0 && kinds[extra] != EXTRASAMPLE_UNSPECIFIED) return band;
  }
  return -1;
}

std::vector<std::array<int, 3>> TiffFile::palette() const {
  const std::uint16_t* red = nullptr;
  const std::uint16_t* green = nullptr;
  const std::uint16_t* blue = nullptr;
  const int bits = get<std::uint16_t>(TIFFTAG_BITSPERSAMPLE);
  if (bits > 16 || TIFFGetField(tiff_.get(), TIFFTAG_COLORMAP, &red, &green, &blue) == 0)
    throw InputError("the TIFF is damaged: it has no palette for its colours");
  std::vector<std::array<int, 3>> colours(std::size_t{1} << bits);
  for (std::size_t i = 0; i < colours.size(); ++i) colours[i] = {red[i] >> 8, green[i] >> 8, blue[i] >> 8};
  return colours;
}

TiffFile::Blocks TiffFile::blocks() const {
  check_tiff_compression(get<std::uint16_t>(TIFFTAG_COMPRESSION));
  const bool is_tiled = TIFFIsTiled(tiff_.get()) != 0;
  const auto width = get<std::uint32_t>(is_tiled ? TIFFTAG_TILEWIDTH : TIFFTAG_IMAGEWIDTH);
  const auto height =
      is_tiled ? get<std::uint32_t>(TIFFTAG_TILELENGTH)
               : std::min(get<std::uint32_t>(TIFFTAG_ROWSPERSTRIP), get<std::uint32_t>(TIFFTAG_IMAGELENGTH));
  const int bands = get<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE
                        ? 1
                        : get<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
  const std::size_t row_bytes =
      (std::size_t{width} * bands * get<std::uint16_t>(TIFFTAG_BITSPERSAMPLE) + 7) / 8;
  const std::size_t count = is_tiled ? TIFFNumberOfTiles(tiff_.get()) : TIFFNumberOfStrips(tiff_.get());
  if (std::cmp_greater(std::max(width, height), limits::grid_side) ||
      row_bytes * height > most_tiff_block_bytes || row_bytes * height * count > most_tiff_bytes) {
    throw InputError(
        fmt::format("too large: it claims {} {} of {} x {} samples in {} bands, and the limits are {} a "
                    "side, 256 MiB each "
                    "and 1 GiB in all; export one band, in smaller tiles",
                    count, is_tiled ? "tiles" : "strips", width, height, bands, limits::grid_side));
  }
  check(!lacks_blocks_ && row_bytes * height > 0 &&
        row_bytes == (is_tiled ? TIFFTileRowSize64(tiff_.get()) : TIFFScanlineSize64(tiff_.get())));
  return {static_cast<int>(width), static_cast<int>(height), bands, row_bytes};
}

bool TiffFile::decode(std::uint32_t block, unsigned char* target, std::size_t size) {
  const std::uint64_t offset = TIFFGetStrileOffset(tiff_.get(), block);
  const std::uint64_t stored = TIFFGetStrileByteCount(tiff_.get(), block);
  if (offset == 0 && stored == 0) return false;
  is_truncated_ |= offset > bytes_.size() || stored > bytes_.size() - offset;
  check(true);
  const auto unpack = TIFFIsTiled(tiff_.get()) != 0 ? TIFFReadEncodedTile : TIFFReadEncodedStrip;
  check(std::cmp_equal(unpack(tiff_.get(), block, target, static_cast<tmsize_t>(size)), size));
  return true;
}

void TiffFile::read(const std::vector<int>& bands,
                    const std::function<void(int, std::span<const double>)>& visit) {
  const int bits = get<std::uint16_t>(TIFFTAG_BITSPERSAMPLE);
  const TiffSampleReader sample_at = tiff_sample_reader(get<std::uint16_t>(TIFFTAG_SAMPLEFORMAT), bits);
  const auto width = static_cast<int>(get<std::uint32_t>(TIFFTAG_IMAGEWIDTH));
  const auto height = static_cast<int>(get<std::uint32_t>(TIFFTAG_IMAGELENGTH));
  const Blocks block = blocks();
  check(std::ranges::max(bands) < get<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL));
  const bool is_tiled = TIFFIsTiled(tiff_.get()) != 0;

  // calloc touches no memory, so a block costs only what its bytes really fill.
  struct Plane {
    std::unique_ptr<unsigned char, decltype(&std::free)> bytes{nullptr, std::free};
    bool is_stored = false;
  };
  std::vector<Plane> planes(block.bands == 1 ? bands.size() : 1);
  for (Plane& plane : planes) {
    plane.bytes.reset(static_cast<unsigned char*>(std::calloc(block.height, block.row_bytes)));
    if (!plane.bytes) throw std::bad_alloc();
  }
  const auto value_at = [&](std::size_t which, int x, int y) {
    const Plane& plane = planes[block.bands == 1 ? which : 0];
    if (!plane.is_stored) return std::numeric_limits<double>::quiet_NaN();
    const std::size_t index = block.bands == 1 ? x : static_cast<std::size_t>(x) * block.bands + bands[which];
    return sample_at(plane.bytes.get() + y * block.row_bytes, index, bits);
  };
  std::vector<double> pixel(bands.size());
  const auto read_block = [&](int left, int top) {
    const int rows = std::min(block.height, height - top);
    for (std::size_t i = 0; i < planes.size(); ++i) {
      const auto band = static_cast<std::uint16_t>(bands[i]);
      const std::uint32_t number = is_tiled ? TIFFComputeTile(tiff_.get(), left, top, 0, band)
                                            : TIFFComputeStrip(tiff_.get(), top, band);
      planes[i].is_stored =
          decode(number, planes[i].bytes.get(), block.row_bytes * (is_tiled ? block.height : rows));
    }
    for (int y = 0; y < rows; ++y) {
      for (int x = 0; x < std::min(block.width, width - left); ++x) {
        for (std::size_t which = 0; which < pixel.size(); ++which) pixel[which] = value_at(which, x, y);
        visit((top + y) * width + left + x, pixel);
      }
    }
  };
  for (int top = 0; top < height; top += block.height) {
    for (int left = 0; left < width; left += block.width) read_block(left, top);
  }
}

}  // namespace holmgang

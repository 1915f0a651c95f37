#include <fmt/core.h>
#include <png.h>

#include <cstring>
#include <new>

#include "holmgang/core/error.hpp"
#include "world/import/formats.hpp"
#include "world/import/picture.hpp"

namespace holmgang {
namespace {

/// Gives each pixel as stored, with no gamma. Palettes and depths under 8 bits are expanded to 8.
/// Errors leave libpng as exceptions, which it allows for: its error handler must never return.
class PngPixels {
 public:
  explicit PngPixels(std::string_view bytes)
      : unread_(bytes),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, fail,
                                    [](png_structp, png_const_charp) {})),
        info_(png_create_info_struct(png_)) {
    if (info_ == nullptr) throw std::bad_alloc();
  }
  PngPixels(const PngPixels&) = delete;
  PngPixels& operator=(const PngPixels&) = delete;
  ~PngPixels() { png_destroy_read_struct(&png_, &info_, nullptr); }

  /// Calls `visit(index, pixel)` once for each pixel.
  void read(const auto& visit) {
    png_set_read_fn(png_, &unread_, take);
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);  // Text, profiles and the like.
    png_read_info(png_, info_);
    png_set_expand(png_);
    png_read_update_info(png_, info_);
    channels_ = png_get_channels(png_, info_);
    wide_ = png_get_bit_depth(png_, info_) == 16;
    row_.resize(png_get_rowbytes(png_, info_));

    const auto width = static_cast<int>(png_get_image_width(png_, info_));
    const auto height = static_cast<int>(png_get_image_height(png_, info_));
    const auto read_pass = [&](int left, int top, int across, int down) {
      for (int y = top; y < height && left < width; y += down) {
        png_read_row(png_, row_.data(), nullptr);
        for (int x = left, pixel = 0; x < width; x += across) visit(y * width + x, pixel_at(pixel++));
      }
    };
    if (png_get_interlace_type(png_, info_) == PNG_INTERLACE_NONE) {
      read_pass(0, 0, 1, 1);
    } else {
      for (int pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; ++pass)
        read_pass(PNG_PASS_START_COL(pass), PNG_PASS_START_ROW(pass), PNG_PASS_COL_OFFSET(pass),
                  PNG_PASS_ROW_OFFSET(pass));
    }
    png_read_end(png_, nullptr);
  }

 private:
  [[noreturn]] static void fail(png_structp /*png*/, png_const_charp cause) {
    throw InputError(fmt::format("the PNG is damaged ({}); download or export it again", cause));
  }

  static void take(png_structp png, png_bytep target, std::size_t count) {
    auto& unread = *static_cast<std::string_view*>(png_get_io_ptr(png));
    if (count > unread.size()) throw InputError("the PNG is truncated; download or export it again");
    std::memcpy(target, unread.data(), count);
    unread.remove_prefix(count);
  }

  PicturePixel pixel_at(int pixel) const {
    const auto channel = [&](int which) {
      const int at = pixel * channels_ + which;
      return wide_ ? row_[2 * at] * 256 + row_[2 * at + 1] : int{row_[at]};
    };
    const bool is_transparent = channels_ % 2 == 0 && channel(channels_ - 1) == 0;
    if (channels_ < 3) return {{channel(0), channel(0), channel(0)}, is_transparent};
    return {{channel(0), channel(1), channel(2)}, is_transparent};
  }

  std::string_view unread_;
  png_structp png_;
  png_infop info_;
  std::vector<png_byte> row_;
  int channels_ = 1;
  bool wide_ = false;
};

}  // namespace

Heightmap decode_png_heights(std::string_view bytes, ColourEncoding encoding) {
  PictureSource picture{.read = [&](const PictureSource::Visitor& visit) { PngPixels(bytes).read(visit); }};
  // The sides are at a fixed place. libpng would tell them only after it had read on to the pixels.
  if (bytes.size() >= 24 && bytes.substr(12, 4) == "IHDR") {
    const auto* header = reinterpret_cast<png_const_bytep>(bytes.data());
    const png_uint_32 width = png_get_uint_32(header + 16);
    const png_uint_32 height = png_get_uint_32(header + 20);
    check_heightmap_sides(width, height);
    picture.width = static_cast<int>(width);
    picture.height = static_cast<int>(height);
    picture.has_16_bits = bytes.substr(24, 1) == "\x10";
  } else if (bytes.size() >= 24) {
    throw InputError("the PNG is damaged (it has no header); download or export it again");
  }
  return heights_of_picture(picture, encoding);
}

}  // namespace holmgang

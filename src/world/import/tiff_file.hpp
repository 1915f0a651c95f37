#pragma once

#include <tiffio.h>

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace holmgang {

/// A TIFF in memory, at one of its images. libtiff's errors become InputError, and it prints nothing.
class TiffFile {
 public:
  explicit TiffFile(std::string_view bytes);
  TiffFile(const TiffFile&) = delete;
  TiffFile& operator=(const TiffFile&) = delete;
  ~TiffFile() = default;

  struct Image {
    std::uint32_t directory = 0, width = 0, height = 0;
    bool is_overview = false, is_mask = false;
  };
  /// The first few dozen.
  std::vector<Image> images();
  void select(const Image& image);

  /// A tag of one value, whose type in libtiff is T. Without the tag, the standard's default or `otherwise`.
  template <class T>
  T get(std::uint32_t tag, T otherwise = 0) const {
    TIFFGetFieldDefaulted(tiff_.get(), tag, &otherwise);
    return otherwise;
  }
  // Tags that libtiff need not know. Each is empty if the tag is absent or has another type.
  std::vector<double> doubles(std::uint32_t tag) const;
  std::vector<std::uint16_t> shorts(std::uint32_t tag) const;
  std::string text(std::uint32_t tag) const;

  /// -1 if there is none.
  int alpha_band() const;
  /// With 8 bits a channel.
  std::vector<std::array<int, 3>> palette() const;

  /// Gives each pixel's index, and its values in `bands`. They are NaN where a sparse file stores nothing.
  /// The image's sides must be within the limit of a heightmap.
  void read(const std::vector<int>& bands, const std::function<void(int, std::span<const double>)>& visit);

 private:
  struct Blocks;

  static int note_error(TIFF* tiff, void* self, const char* module, const char* format, va_list arguments);
  static int note_warning(TIFF* tiff, void* self, const char* module, const char* format, va_list arguments);
  /// Throws unless `succeeded`.
  void check(bool succeeded) const;
  template <class T>
  std::vector<T> values(std::uint32_t tag, TIFFDataType type) const;
  Blocks blocks() const;
  /// False for a block that a sparse file leaves out.
  bool decode(std::uint32_t block, unsigned char* target, std::size_t size);

  std::string_view bytes_;
  std::uint64_t position_ = 0;
  std::array<char, 200> cause_{};  ///< libtiff's last error.
  bool is_truncated_ = false, lacks_blocks_ = false;
  std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff_{nullptr, TIFFClose};
};

}  // namespace holmgang

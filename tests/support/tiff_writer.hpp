#pragma once

#include <tiffio.h>

#include <algorithm>
#include <cstring>
#include <string>
#include <vector>

namespace holmgang::test {

struct TiffLayout {
  int width = 20, height = 18, bands = 1;
  int compression = COMPRESSION_NONE, predictor = PREDICTOR_NONE;
  int photometric = PHOTOMETRIC_MINISBLACK;
  int tile = 0;  ///< A tile's side, or 0 for strips of five rows.
  bool is_planar = false;
  int kind = 0;  ///< Such as FILETYPE_MASK.
};

/// Writes a TIFF to memory. The tags that are set belong to the next image.
class TiffWriter {
 public:
  /// `mode` is that of TIFFOpen: "wb" is big-endian, and "w8" BigTIFF.
  explicit TiffWriter(const char* mode = "w") {
    const auto write = [](thandle_t handle, void* data, tmsize_t count) {
      TiffWriter& self = *static_cast<TiffWriter*>(handle);
      self.bytes_.resize(std::max<std::size_t>(self.bytes_.size(), self.position_));
      self.bytes_.replace(self.position_, count, static_cast<const char*>(data), count);
      self.position_ += count;
      return count;
    };
    const auto read = [](thandle_t handle, void* data, tmsize_t count) {
      TiffWriter& self = *static_cast<TiffWriter*>(handle);
      const std::size_t copied = self.bytes_.copy(static_cast<char*>(data), count, self.position_);
      self.position_ += copied;
      return static_cast<tmsize_t>(copied);
    };
    const auto seek = [](thandle_t handle, toff_t offset, int whence) -> toff_t {
      TiffWriter& self = *static_cast<TiffWriter*>(handle);
      if (whence != SEEK_SET) offset += whence == SEEK_CUR ? self.position_ : self.bytes_.size();
      return self.position_ = offset;
    };
    const auto size = [](thandle_t handle) -> toff_t {
      return static_cast<TiffWriter*>(handle)->bytes_.size();
    };
    tiff_ = TIFFClientOpen(
        "test", mode, this, read, write, seek, [](thandle_t) { return 0; }, size, nullptr, nullptr);
  }
  TiffWriter(const TiffWriter&) = delete;
  TiffWriter& operator=(const TiffWriter&) = delete;
  ~TiffWriter() { TIFFCleanup(tiff_); }

  TIFF* tiff() const { return tiff_; }
  const std::string& bytes() const { return bytes_; }

  TiffWriter& doubles(int tag, const std::vector<double>& values) {
    return set(tag, TIFF_DOUBLE, values.size(), values.data());
  }
  TiffWriter& shorts(int tag, const std::vector<std::uint16_t>& values) {
    return set(tag, TIFF_SHORT, values.size(), values.data());
  }
  TiffWriter& text(int tag, const std::string& value) {
    return set(tag, TIFF_ASCII, value.size() + 1, value.c_str());
  }

  /// Each sample is `sample_at(x, y, band)`.
  template <class T>
  TiffWriter& image(const TiffLayout& layout, const auto& sample_at) {
    describe<T>(layout);
    const int across = layout.tile > 0 ? layout.tile : layout.width;
    const int down = layout.tile > 0 ? layout.tile : 5;
    const int together = layout.is_planar ? 1 : layout.bands;
    int number = 0;
    for (int plane = 0; plane < layout.bands / together; ++plane) {
      for (int top = 0; top < layout.height; top += down) {
        for (int left = 0; left < layout.width; left += across) {
          std::vector<T> block(across * together *
                               (layout.tile > 0 ? down : std::min(down, layout.height - top)));
          for (int i = 0; i < std::ssize(block); ++i) {
            const int x = left + i / together % across, y = top + i / together / across;
            if (x < layout.width && y < layout.height)
              block[i] = static_cast<T>(sample_at(x, y, plane + i % together));
          }
          (layout.tile > 0 ? TIFFWriteEncodedTile : TIFFWriteEncodedStrip)(
              tiff_, number++, block.data(), static_cast<tmsize_t>(block.size() * sizeof(T)));
        }
      }
    }
    TIFFWriteDirectory(tiff_);
    return *this;
  }

  /// An image of floats whose first block has four bytes, and whose others have none.
  TiffWriter& claim(const TiffLayout& layout) {
    describe<float>(layout);
    float sample = 1;
    (layout.tile > 0 ? TIFFWriteRawTile : TIFFWriteRawStrip)(tiff_, 0, &sample, sizeof sample);
    TIFFWriteDirectory(tiff_);
    return *this;
  }

 private:
  TiffWriter& set(int tag, TIFFDataType type, std::size_t count, const void* values) {
    static std::string name = "extension";
    const TIFFFieldInfo field{
        static_cast<ttag_t>(tag), TIFF_VARIABLE2, TIFF_VARIABLE2, type, FIELD_CUSTOM, 1, 1, name.data()};
    TIFFMergeFieldInfo(tiff_, &field, 1);
    // A libtiff that knows the tag keeps its own declaration.
    if (TIFFFieldPassCount(TIFFFieldWithTag(tiff_, tag)) == 0) {
      TIFFSetField(tiff_, tag, values);
    } else {
      TIFFSetField(tiff_, tag, static_cast<std::uint32_t>(count), values);
    }
    return *this;
  }

  template <class T>
  void describe(const TiffLayout& layout) {
    const int whole = std::is_signed_v<T> ? SAMPLEFORMAT_INT : SAMPLEFORMAT_UINT;
    TIFFSetField(tiff_, TIFFTAG_SUBFILETYPE, layout.kind);
    TIFFSetField(tiff_, TIFFTAG_IMAGEWIDTH, layout.width);
    TIFFSetField(tiff_, TIFFTAG_IMAGELENGTH, layout.height);
    TIFFSetField(tiff_, TIFFTAG_SAMPLESPERPIXEL, layout.bands);
    TIFFSetField(tiff_, TIFFTAG_BITSPERSAMPLE, static_cast<int>(8 * sizeof(T)));
    TIFFSetField(tiff_, TIFFTAG_SAMPLEFORMAT, std::is_floating_point_v<T> ? SAMPLEFORMAT_IEEEFP : whole);
    TIFFSetField(tiff_, TIFFTAG_PHOTOMETRIC, layout.photometric);
    TIFFSetField(tiff_, TIFFTAG_PLANARCONFIG, layout.is_planar ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG);
    TIFFSetField(tiff_, TIFFTAG_COMPRESSION, layout.compression);
    if (layout.predictor != PREDICTOR_NONE) TIFFSetField(tiff_, TIFFTAG_PREDICTOR, layout.predictor);
    if (layout.tile == 0) TIFFSetField(tiff_, TIFFTAG_ROWSPERSTRIP, 5);
    if (layout.tile > 0) TIFFSetField(tiff_, TIFFTAG_TILEWIDTH, layout.tile);
    if (layout.tile > 0) TIFFSetField(tiff_, TIFFTAG_TILELENGTH, layout.tile);
  }

  std::string bytes_;
  std::uint64_t position_ = 0;
  TIFF* tiff_ = nullptr;
};

}  // namespace holmgang::test

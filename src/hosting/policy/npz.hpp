#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

// NumPy's archives of arrays, as far as policies need them.
namespace holmgang {

/// The limit on an archive: as a file, unpacked, and with its numbers as floats.
inline constexpr std::size_t most_npz_bytes = std::size_t{1} << 28U;

struct NpyArray {
  std::vector<std::size_t> shape;
  std::vector<float> numbers;  ///< Row by row, whatever their type and order in the file.
  /// Of an array of text, which has no numbers. What is not ASCII becomes '?'.
  std::optional<std::string> text;
};

/// By name, without `.npy`. Throws InputError for damage, a pickle, and anything past the limit.
std::map<std::string, NpyArray> decode_npz(std::string_view bytes);

}  // namespace holmgang

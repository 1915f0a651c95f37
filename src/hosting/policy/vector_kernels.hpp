#pragma once

#include <cstdint>
#include <span>

// The inner loops of a policy. Every instruction set gives the same bits.
namespace holmgang {

/// How many of a layer's outputs are summed at a time. The rows that kernels take are padded to a multiple.
inline constexpr std::size_t panel_width = 32;

/// The weights from every input to `panel_width` neighbouring outputs.
struct Panel {
  /// Those of input `i` start at `i * stride`. There are always `panel_width` floats to read from there.
  const float* weights = nullptr;
  std::size_t stride = 0;
  /// A bit for each input that has a weight other than 0.
  const std::uint64_t* connected = nullptr;
};

struct PolicyKernels {
  double (*largest_magnitude)(std::span<const double> row);
  /// Multiplies, and rounds to the nearest whole number, or the even one of two.
  void (*scale_and_round)(std::span<double> row, double factor);
  /// Writes `panel_width` sums, over the inputs that have a bit in `nonzero`. The sums must be exact.
  void (*sum_products)(const Panel& panel, const double* inputs, std::span<const std::uint64_t> nonzero,
                       double* sums);
  /// To within 1e-15. python/holmgang/_policy_layers.py does the same steps.
  void (*tanh)(std::span<double> row);
};

/// Those for this processor, unless HOLMGANG_SIMD is off.
const PolicyKernels& policy_kernels();

}  // namespace holmgang

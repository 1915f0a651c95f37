#include "hosting/policy/vector_kernels.hpp"

#include <bit>
#include <numbers>

#include "holmgang/world/rays.hpp"

// Highway includes this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "hosting/policy/vector_kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace holmgang::policy_lanes::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<double, panel_width / 4> reals;
constexpr hn::Rebind<float, decltype(reals)> floats;
constexpr hn::RebindToUnsigned<decltype(reals)> words;
using Reals = hn::Vec<decltype(reals)>;

double largest_magnitude(std::span<const double> row) {
  Reals even = hn::Zero(reals), odd = even;
  for (std::size_t i = 0; i < row.size(); i += 2 * hn::Lanes(reals)) {
    even = hn::Max(even, hn::Abs(hn::LoadU(reals, &row[i])));
    odd = hn::Max(odd, hn::Abs(hn::LoadU(reals, &row[i + hn::Lanes(reals)])));
  }
  return hn::GetLane(hn::MaxOfLanes(reals, hn::Max(even, odd)));
}

/// A sum with this has no bits left for a fraction, and holds a small whole number in its lowest ones.
constexpr double whole_maker = 0x1.8p52;

void scale_and_round(std::span<double> row, double factor) {
  const Reals shift = hn::Set(reals, whole_maker);
  for (std::size_t i = 0; i < row.size(); i += hn::Lanes(reals)) {
    const Reals scaled = hn::Mul(hn::LoadU(reals, &row[i]), hn::Set(reals, factor));
    hn::StoreU(hn::Sub(hn::Add(scaled, shift), shift), reals, &row[i]);
  }
}

/// As nothing is rounded, it makes no difference whether this is fused.
HWY_INLINE void add_product(Reals& sum, Reals input, const float* weights) {
  sum = hn::MulAdd(input, hn::PromoteTo(reals, hn::LoadU(floats, weights)), sum);
}

/// Four vectors stay in registers.
void sum_products(const Panel& panel, const double* inputs, std::span<const std::uint64_t> nonzero,
                  double* sums) {
  const std::size_t lanes = hn::Lanes(reals);
  for (std::size_t column = 0; column < panel_width; column += 4 * lanes) {
    Reals a = hn::Zero(reals), b = a, c = a, d = a;
    for (std::size_t word = 0; word < nonzero.size(); ++word) {
      for (std::uint64_t left = nonzero[word] & panel.connected[word]; left != 0; left &= left - 1) {
        const std::size_t i = 64 * word + std::countr_zero(left);
        const Reals input = hn::Set(reals, inputs[i]);
        const float* const weights = panel.weights + i * panel.stride + column;
        add_product(a, input, weights);
        add_product(b, input, weights + lanes);
        add_product(c, input, weights + 2 * lanes);
        add_product(d, input, weights + 3 * lanes);
      }
    }
    hn::StoreU(a, reals, sums + column);
    hn::StoreU(b, reals, sums + column + lanes);
    hn::StoreU(c, reals, sums + column + 2 * lanes);
    hn::StoreU(d, reals, sums + column + 3 * lanes);
  }
}

void apply_tanh(std::span<double> row) {
  using std::numbers::ln2;
  const Reals one = hn::Set(reals, 1),
              shift = hn::Set(reals, whole_maker + 1023);  // With the exponent's bias.
  for (std::size_t i = 0; i < row.size(); i += hn::Lanes(reals)) {
    const Reals x = hn::LoadU(reals, &row[i]);
    const Reals exponent = hn::Mul(hn::Set(reals, -2), hn::Min(hn::Abs(x), hn::Set(reals, 20)));
    const Reals shifted = hn::Add(hn::Mul(exponent, hn::Set(reals, 1 / ln2)), shift);
    const Reals rest = hn::Sub(exponent, hn::Mul(hn::Sub(shifted, shift), hn::Set(reals, ln2)));
    Reals series = one;
    HWY_UNROLL(12)
    for (int term = 12; term > 0; --term)
      series = hn::Add(one, hn::Mul(series, hn::Mul(rest, hn::Set(reals, 1. / term))));
    const Reals power = hn::Mul(series, hn::BitCast(reals, hn::ShiftLeft<52>(hn::BitCast(words, shifted))));
    hn::StoreU(hn::CopySign(hn::Div(hn::Sub(one, power), hn::Add(one, power)), x), reals, &row[i]);
  }
}

PolicyKernels kernels() { return {largest_magnitude, scale_and_round, sum_products, apply_tanh}; }

}  // namespace
}  // namespace holmgang::policy_lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace holmgang::policy_lanes {
namespace {

HWY_EXPORT(kernels);

PolicyKernels chosen_kernels() {
  if (default_instructions() == Instructions::scalar) return (HWY_CHOOSE_FALLBACK(kernels))();
  return HWY_DYNAMIC_DISPATCH(kernels)();
}

}  // namespace
}  // namespace holmgang::policy_lanes

const holmgang::PolicyKernels& holmgang::policy_kernels() {
  static const PolicyKernels chosen = policy_lanes::chosen_kernels();
  return chosen;
}
#endif

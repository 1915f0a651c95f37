#include "lab/stats/matrix_kernels.hpp"

#include <algorithm>

// Highway includes this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "lab/stats/matrix_kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace holmgang::lab::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<double, 8> reals;
using Reals = hn::Vec<decltype(reals)>;

HWY_INLINE void subtract_twice(Reals& sum0, Reals& sum1, double factor, Reals term0, Reals term1) {
  sum0 = hn::Sub(sum0, hn::Mul(hn::Set(reals, factor), term0));
  sum1 = hn::Sub(sum1, hn::Mul(hn::Set(reals, factor), term1));
}

HWY_INLINE void store_two(Reals first, Reals second, double* place) {
  hn::StoreU(first, reals, place);
  hn::StoreU(second, reals, place + hn::Lanes(reals));
}

/// Four rows of two vectors stay in registers.
void subtract_tiles(Tile& target, const Tile& left, const Tile& right) {
  const std::size_t lanes = hn::Lanes(reals);
  for (std::size_t row = 0; row < Tile::side; row += 4) {
    for (std::size_t column = 0; column < Tile::side; column += 2 * lanes) {
      double *const a = &target.rows[row][column], *const b = &target.rows[row + 1][column];
      double *const c = &target.rows[row + 2][column], *const d = &target.rows[row + 3][column];
      Reals a0 = hn::LoadU(reals, a), a1 = hn::LoadU(reals, a + lanes);
      Reals b0 = hn::LoadU(reals, b), b1 = hn::LoadU(reals, b + lanes);
      Reals c0 = hn::LoadU(reals, c), c1 = hn::LoadU(reals, c + lanes);
      Reals d0 = hn::LoadU(reals, d), d1 = hn::LoadU(reals, d + lanes);
      // The target comes from a far cache.
      for (std::size_t next = row + 4; next < std::min<std::size_t>(row + 8, Tile::side); ++next) {
        hwy::Prefetch(&target.rows[next][column]);
        hwy::Prefetch(&target.rows[next][column + lanes]);
      }
      for (std::size_t k = 0; k < Tile::side; ++k) {
        const Reals first = hn::LoadU(reals, &right.rows[k][column]);
        const Reals second = hn::LoadU(reals, &right.rows[k][column + lanes]);
        subtract_twice(a0, a1, left.rows[k][row], first, second);
        subtract_twice(b0, b1, left.rows[k][row + 1], first, second);
        subtract_twice(c0, c1, left.rows[k][row + 2], first, second);
        subtract_twice(d0, d1, left.rows[k][row + 3], first, second);
      }
      store_two(a0, a1, a);
      store_two(b0, b1, b);
      store_two(c0, c1, c);
      store_two(d0, d1, d);
    }
  }
}

/// Four vectors stay in registers for a run of links.
void subtract_strips(std::span<Strip> target, std::span<const Strip> source, std::span<const Link> links,
                     std::span<const double> weights) {
  const std::size_t lanes = hn::Lanes(reals);
  for (std::size_t run = 0, link = 0; run < links.size(); run = link) {
    const std::uint16_t node = links[run].a;
    for (std::size_t column = 0; column < Strip::width; column += 4 * lanes) {
      double* const sums = &target[node].cells[column];
      Reals a = hn::LoadU(reals, sums), b = hn::LoadU(reals, sums + lanes);
      Reals c = hn::LoadU(reals, sums + 2 * lanes), d = hn::LoadU(reals, sums + 3 * lanes);
      for (link = run; link < links.size() && links[link].a == node; ++link) {
        const double* const cells = &source[links[link].b].cells[column];
        subtract_twice(a, b, weights[link], hn::LoadU(reals, cells), hn::LoadU(reals, cells + lanes));
        subtract_twice(c, d, weights[link], hn::LoadU(reals, cells + 2 * lanes),
                       hn::LoadU(reals, cells + 3 * lanes));
      }
      store_two(a, b, sums);
      store_two(c, d, sums + 2 * lanes);
    }
  }
}

}  // namespace
}  // namespace holmgang::lab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace holmgang::lab {

HWY_EXPORT(subtract_tiles);
HWY_EXPORT(subtract_strips);

void subtract_product(Tile& target, const Tile& left, const Tile& right) {
  HWY_DYNAMIC_DISPATCH(subtract_tiles)(target, left, right);
}

void subtract_neighbours(std::span<Strip> target, std::span<const Strip> source, std::span<const Link> links,
                         std::span<const double> weights) {
  HWY_DYNAMIC_DISPATCH(subtract_strips)(target, source, links, weights);
}

}  // namespace holmgang::lab
#endif

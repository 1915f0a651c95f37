#pragma once

#include <array>
#include <cstdint>
#include <span>

// The two inner loops of ratings, in the processor's widest vectors. Lanes never mix, so every processor
// gives the same bits.
namespace holmgang::lab {

/// Three of these fit in about a first-level cache.
struct alignas(64) Tile {
  static constexpr int side = 48;

  std::array<std::array<double, side>, side> rows{};
};

/// `target` -= transposed(`left`) `right`.
void subtract_product(Tile& target, const Tile& left, const Tile& right);

/// One row of a few columns of a matrix. Those of all rows stay in a second-level cache.
struct alignas(64) Strip {
  static constexpr int width = 32;

  std::array<double, width> cells{};
};

/// An edge of a graph.
struct Link {
  std::uint16_t a = 0, b = 0;
};

/// For each link, `target[a]` -= its weight times `source[b]`. Quickest if links with one `a` are together.
void subtract_neighbours(std::span<Strip> target, std::span<const Strip> source, std::span<const Link> links,
                         std::span<const double> weights);

}  // namespace holmgang::lab

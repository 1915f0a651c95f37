// The vectors that the kernels work in. Its guard lets it in once for each instruction set.
#if defined(HOLMGANG_RAYS_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef HOLMGANG_RAYS_LANES
#undef HOLMGANG_RAYS_LANES
#else
#define HOLMGANG_RAYS_LANES
#endif

#include <hwy/highway.h>

#include <array>

#include "world/rays/kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace holmgang::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, most_lanes> reals;
constexpr hn::RebindToSigned<decltype(reals)> integers;
constexpr int lanes = static_cast<int>(hn::MaxLanes(reals));
using Reals = hn::Vec<decltype(reals)>;
using Integers = hn::Vec<decltype(integers)>;
using Mask = hn::Mask<decltype(reals)>;

struct Vectors {
  Reals x, y, z;
};

HWY_INLINE Reals all(float value) { return hn::Set(reals, value); }
HWY_INLINE Integers all(int value) { return hn::Set(integers, value); }
HWY_INLINE Vectors all(Vec3 v) { return {all(v.x), all(v.y), all(v.z)}; }
HWY_INLINE Reals dot(const Vectors& a, const Vectors& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
HWY_INLINE Reals clamp(Reals value, Reals low, Reals high) { return hn::Min(hn::Max(value, low), high); }

HWY_INLINE Reals load(const float* values) { return hn::LoadU(reals, values); }
HWY_INLINE Integers load(const std::int32_t* values) { return hn::LoadU(integers, values); }
HWY_INLINE void store(Reals values, float* to) { hn::StoreU(values, reals, to); }
HWY_INLINE void store(Integers values, std::int32_t* to) { hn::StoreU(values, integers, to); }
HWY_INLINE int count_of(Mask mask) { return static_cast<int>(hn::CountTrue(reals, mask)); }
HWY_INLINE unsigned bits_of(Mask mask) {
  std::array<std::uint8_t, 8> bits{};  // Highway may touch eight bytes.
  hn::StoreMaskBits(reals, mask, bits.data());
  return bits[0];
}
HWY_INLINE Integers counting_from(int first) { return hn::Iota(integers, 0) + all(first); }
HWY_INLINE Mask below(Integers indices, int end) { return hn::RebindMask(reals, indices < all(end)); }

/// For each set of lanes, as bits, the indices of its members.
constexpr auto members_by_set = [] {
  std::array<std::array<std::uint8_t, most_lanes>, 1U << most_lanes> table{};
  for (unsigned set = 0; set < table.size(); ++set) {
    for (int lane = 0, found = 0; lane < most_lanes; ++lane) {
      if ((set >> lane & 1U) != 0) table[set][found++] = static_cast<std::uint8_t>(lane);
    }
  }
  return table;
}();

HWY_INLINE Integers members_of(Mask set) {
  constexpr hn::Rebind<std::uint8_t, decltype(reals)> bytes;
  return hn::PromoteTo(integers, hn::LoadU(bytes, members_by_set[bits_of(set)].data()));
}

/// Stores the kept lanes side by side, and anything after them. Highway 1.0's own Compress copies a table on
/// each call below AVX-512, and its CompressStore is very slow on Zen 4.
template <class Tag>
HWY_INLINE void store_kept(Tag tag, hn::Vec<Tag> values, Mask kept, hn::TFromD<Tag>* to) {
  store(hn::TableLookupLanes(values, hn::IndicesFromVec(tag, members_of(kept))), to);
}
HWY_INLINE void store(Reals values, Mask kept, float* to) { store_kept(reals, values, kept, to); }
HWY_INLINE void store(Integers values, Mask kept, std::int32_t* to) {
  store_kept(integers, values, kept, to);
}

}  // namespace holmgang::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

#pragma once

#include <cstdint>
#include <string_view>

namespace holmgang {

class Fields;

using Seed = std::uint64_t;
/// Seeds stay exact in JSON readers that hold numbers as doubles.
inline constexpr Seed max_seed = (Seed{1} << 53) - 1;

/// An independent seed for one purpose. The hash is one-way, so the result does not reveal `seed`.
Seed derive_seed(Seed seed, std::string_view purpose, std::uint64_t index = 0);

/// From the system's entropy, and too large for an agent to find by trying.
Seed unguessable_seed();

/// A stream of random numbers (SplitMix64) that is the same on every platform.
/// Draw in separate statements: compilers evaluate a call's arguments in different orders.
class Random {
 public:
  Random() = default;
  explicit Random(Seed seed) : state_(seed) {}

  std::uint64_t bits() {
    std::uint64_t z = state_ += 0x9e3779b97f4a7c15U;
    z = (z ^ (z >> 30U)) * 0xbf58476d1ce4e5b9U;
    z = (z ^ (z >> 27U)) * 0x94d049bb133111ebU;
    return z ^ (z >> 31U);
  }
  /// In [0, 1).
  float uniform() { return static_cast<float>(bits() >> 40U) * 0x1p-24F; }
  float uniform(float low, float high) { return low + (high - low) * uniform(); }
  /// In [0, count), for a positive count.
  int below(int count) {
    return static_cast<int>(((bits() >> 32U) * static_cast<std::uint64_t>(count)) >> 32U);
  }
  bool chance(float probability) { return uniform() < probability; }
  /// Mean 0, standard deviation 1.
  float normal();
  /// A bearing in degrees.
  float direction() { return uniform(-180, 180); }

  void fields(Fields& f);

 private:
  std::uint64_t state_ = 0;
};

}  // namespace holmgang

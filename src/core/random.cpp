#include "holmgang/core/random.hpp"

#include <fmt/core.h>

#include <boost/uuid/name_generator_sha1.hpp>
#include <cmath>
#include <random>

#include "holmgang/core/fields.hpp"

namespace holmgang {

Seed derive_seed(Seed seed, std::string_view purpose, std::uint64_t index) {
  // A name-based UUID is a SHA-1 digest, and its last seven bytes hold no version bits.
  const boost::uuids::name_generator_sha1 digest_of(boost::uuids::uuid{});
  const boost::uuids::uuid digest = digest_of(fmt::format("{}/{}/{}", seed, purpose, index));
  Seed derived = 0;
  for (const auto* byte = digest.begin() + 9; byte != digest.end(); ++byte) derived = derived << 8U | *byte;
  return derived & max_seed;
}

Seed unguessable_seed() {
  std::random_device entropy;
  return std::uniform_int_distribution<Seed>(Seed{1} << 40U, max_seed)(entropy);
}

float Random::normal() {
  const double radius = std::sqrt(-2 * logarithm(1 - static_cast<double>(uniform())));
  return static_cast<float>(radius) * cos_degrees(direction());
}

void Random::fields(Fields& f) { f("state", state_); }

}  // namespace holmgang

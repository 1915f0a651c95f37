#include "hosting/policy/policy.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <limits>

#include "holmgang/core/error.hpp"
#include "holmgang/core/math.hpp"
#include "holmgang/core/text.hpp"

namespace holmgang {
namespace {

/// The finaliser of SplitMix64.
std::uint64_t mixed_bits(std::uint64_t bits) {
  bits = (bits ^ bits >> 30U) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ bits >> 27U) * 0x94D049BB133111EB;
  return bits ^ bits >> 31U;
}

std::uint64_t seed_of_observation(std::span<const float> observation) {
  std::uint64_t sum = 0;
  for (std::size_t i = 0; i < observation.size(); ++i)
    sum += std::bit_cast<std::uint32_t>(observation[i]) * (mixed_bits(i + 1) | 1U);
  return mixed_bits(sum);
}

/// Added to logits, it makes their maximum a sample.
double gumbel_noise(std::uint64_t seed, std::uint64_t choice) {
  const double uniform = (static_cast<double>(mixed_bits(seed + mixed_bits(~choice)) >> 12U) + 0.5) * 0x1p-52;
  return -logarithm(-logarithm(uniform));
}

}  // namespace

void Policy::check_game(std::string_view game) const {
  if (header.game != game)
    throw InputError(fmt::format("it plays {}, but this match is {}", printable(header.game), game));
}

Settings Policy::encoder_options(const Encoding& defaults) const {
  if (header.encoding_version != defaults.version) {
    throw InputError(
        fmt::format("it was trained on version {} of the encoding of {}, but this Holmgang has version {}, "
                    "whose numbers mean other things; {}",
                    header.encoding_version, header.game, defaults.version,
                    header.encoding_version < defaults.version ? "train it anew" : "use a newer Holmgang"));
  }
  Value options = Value::Object{};
  for (const auto& [key, value] : defaults.options.object()) {
    if (value.get<bool>() != nullptr) options.set(key, false);
  }
  for (const auto& [key, value] : header.options.object()) options.set(key, value);
  return settings_of(options, "its encoder options");
}

void Policy::check_shapes(const Encoding& encoding) const {
  std::vector<int> parts;
  parts.reserve(encoding.actions.size());
  for (const ActionPart& part : encoding.actions) parts.push_back(static_cast<int>(part.choices.size()));
  if (network.inputs() == encoding.observation_size() && header.parts == parts) return;
  throw InputError(
      fmt::format("it is for {} numbers and the parts {}, but this match has {} and {}; was it trained with "
                  "other rules or encoder options?",
                  network.inputs(), header.parts, encoding.observation_size(), parts));
}

std::vector<int> Policy::choose(std::span<const float> observation, std::span<const std::uint8_t> mask,
                                std::span<float> memory, bool sampled) const {
  const std::vector<double> logits = network.logits(observation, memory);
  const std::uint64_t seed = sampled ? seed_of_observation(observation) : 0;
  std::vector<int> choices(header.parts.size());
  std::size_t index = 0;
  for (std::size_t part = 0; part < choices.size(); ++part) {
    double best = -std::numeric_limits<double>::infinity();
    for (int choice = 0; choice < header.parts[part]; ++choice, ++index) {
      if (header.masked && mask[index] == 0) continue;
      const double score = logits[index] + (sampled ? gumbel_noise(seed, index) : 0);
      if (score <= best) continue;
      best = score;
      choices[part] = choice;
    }
  }
  return choices;
}

}  // namespace holmgang

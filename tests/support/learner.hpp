#pragma once

#include <algorithm>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include "holmgang/engine/encoding.hpp"

namespace holmgang::test {

/// The choice for some parts of an action, by name. The others are 0.
using NamedChoices = std::map<std::string, std::string>;

inline std::vector<int> choices_named(const Encoding& encoding, const NamedChoices& named) {
  std::vector<int> choices(encoding.actions.size());
  for (const auto& [name, choice] : named) {
    const auto index =
        std::ranges::find(encoding.actions, name, &ActionPart::name) - encoding.actions.begin();
    const std::vector<std::string>& all = encoding.actions.at(index).choices;
    choices[index] = static_cast<int>(std::ranges::find(all, choice) - all.begin());
  }
  encoding.check(choices);
  return choices;
}

/// What an encoder shows one seat, to be read by name.
struct EncodedView {
  explicit EncodedView(const Encoding& shapes)
      : encoding(shapes), observation(shapes.observation_size()), mask(shapes.mask_size()) {}

  float operator[](const std::string& name) const {
    const std::vector<Feature> features = features_of(encoding.observation);
    return observation.at(std::ranges::find(features, name, &Feature::name) - features.begin());
  }
  bool offers(const std::string& part_name, const std::string& choice) const {
    std::size_t index = 0;
    for (const ActionPart& part : encoding.actions) {
      for (const std::string& name : part.choices) {
        if (part.name == part_name && name == choice) return mask[index] != 0;
        ++index;
      }
    }
    throw std::logic_error("there is no choice " + choice);
  }

  const Encoding& encoding;
  std::vector<float> observation;
  std::vector<std::uint8_t> mask;
};

}  // namespace holmgang::test

#include "holmgang/engine/encoding.hpp"

#include <fmt/core.h>

#include "holmgang/core/error.hpp"

namespace holmgang {
namespace {

std::size_t numbers_in(const std::vector<FeatureGroup>& groups) {
  std::size_t size = 0;
  for (const FeatureGroup& group : groups) size += group.features.size() * group.count;
  return size;
}

}  // namespace

void Feature::fields(Fields& f) {
  f("name", name);
  f("low", low);
  f("high", high);
  f("help", help);
}

void FeatureGroup::fields(Fields& f) {
  f("name", name);
  f("count", count).help("How often its features follow one another");
  f("features", features);
}

void ActionPart::fields(Fields& f) {
  f("name", name);
  f("choices", choices);
}

void Encoding::fields(Fields& f) {
  f("version", version).help("It rises when a number or a choice comes to mean something else");
  f("options", options);
  f("turns_per_step", turns_per_step);
  f("observation", observation);
  f("actions", actions);
  f("state", state);
}

std::vector<Feature> features_of(const std::vector<FeatureGroup>& groups) {
  std::vector<Feature> all;
  for (const FeatureGroup& group : groups) {
    for (int index = 0; index < group.count; ++index) {
      const std::string prefix = group.count == 1 ? group.name : fmt::format("{}[{}]", group.name, index);
      for (Feature feature : group.features) {
        feature.name = prefix + "." + feature.name;
        all.push_back(std::move(feature));
      }
    }
  }
  return all;
}

std::size_t Encoding::observation_size() const { return numbers_in(observation); }
std::size_t Encoding::state_size() const { return numbers_in(state); }

std::size_t Encoding::mask_size() const {
  std::size_t size = 0;
  for (const ActionPart& part : actions) size += part.choices.size();
  return size;
}

void Encoding::check(std::span<const int> choices) const {
  if (choices.size() != actions.size())
    throw InputError(fmt::format("an action has {} choices, not {}", actions.size(), choices.size()));
  for (std::size_t index = 0; index < choices.size(); ++index) {
    const int count = static_cast<int>(actions[index].choices.size());
    if (choices[index] >= 0 && choices[index] < count) continue;
    throw InputError(fmt::format("the choice for {} must be from 0 to {}, not {}", actions[index].name,
                                 count - 1, choices[index]));
  }
}

}  // namespace holmgang

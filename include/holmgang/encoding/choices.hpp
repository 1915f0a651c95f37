#pragma once

#include <span>
#include <string>

#include "holmgang/engine/encoding.hpp"

// What the games' encoders declare, mask and read their actions with. A game's `menu` has a member
// `offers(part, choice)`, which says whether that choice would do something now.
namespace holmgang {

/// Adds the choices "slot[0]" and so on.
inline void add_slots(ActionPart& part, const std::string& slot, int slots) {
  for (int index = 0; index < slots; ++index)
    part.choices.push_back(slot + "[" + std::to_string(index) + "]");
}

/// The names of an enum's values, then slots.
template <class Choice>
ActionPart action_part(std::string name, const std::string& slot = "", int slots = 0) {
  ActionPart part{std::move(name), type_of<Choice>().names};
  add_slots(part, slot, slots);
  return part;
}

/// Which of the slots after an enum's values a choice stands for. Negative for one of those values.
template <class Choice>
constexpr int slot_in(int choice) {
  return choice - static_cast<int>(names_of(Choice{}).size());
}

template <class Part>
void write_mask(const Encoding& encoding, const auto& menu, std::span<std::uint8_t> mask) {
  auto entry = mask.begin();
  for (int part = 0; part < std::ssize(encoding.actions); ++part) {
    for (int choice = 0; choice < std::ssize(encoding.actions[part].choices); ++choice)
      *entry++ = menu.offers(static_cast<Part>(part), choice) ? 1 : 0;
  }
}

/// The choice for a part, or 0 if it is masked or the encoding lacks that part.
template <class Part>
int chosen(const auto& menu, std::span<const int> choices, Part part) {
  const auto index = static_cast<std::size_t>(part);
  return index < choices.size() && menu.offers(part, choices[index]) ? choices[index] : 0;
}

}  // namespace holmgang

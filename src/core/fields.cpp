#include "holmgang/core/fields.hpp"

#include <stdexcept>

#include "holmgang/core/archive.hpp"

namespace holmgang {

Field& Field::range(double low, double high) {
  limits.low = low;
  limits.high = high;
  return *this;
}

Field& Field::at_most(std::size_t items) {
  limits.items = items;
  return *this;
}

Field& Field::unit(std::string text) {
  unit_name = std::move(text);
  return *this;
}

Field& Field::help(std::string text) {
  description = std::move(text);
  return *this;
}

Field& Field::rounded_to(int steps) {
  steps_per_unit = steps;
  return *this;
}

Field& Field::required() {
  is_required = true;
  return *this;
}

void Fields::tag(const char* key, const char* name, const char* summary) {
  type_.tag_key = key;
  type_.tag = name;
  type_.summary = summary;
}

Field& Fields::add(const char* name, const Type& type, const void* member) {
  const std::size_t offset =
      reinterpret_cast<std::uintptr_t>(member) - reinterpret_cast<std::uintptr_t>(owner_);
  if (offset >= type_.size) throw std::logic_error(std::string("field '") + name + "' is not in its struct");
  for (const Field& earlier : type_.fields) {
    if (earlier.name == name) throw std::logic_error(std::string("field '") + name + "' is listed twice");
  }
  Field& field = type_.fields.emplace_back();
  field.name = name;
  field.type = &type;
  field.offset = offset;
  return field;
}

Field& Fields::mark_added(Field& field, const void* member) {
  field.absent_as = to_value({field.type, member});
  return field;
}

}  // namespace holmgang

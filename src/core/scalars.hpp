#pragma once

#include <cstring>
#include <utility>

#include "holmgang/core/fields.hpp"

// Reads and writes numbers of any width through a Ref. Booleans and enumerations count as integers.
namespace holmgang {

template <class T>
T load_as(ConstRef source) {
  T value{};
  std::memcpy(&value, source.data, sizeof value);
  return value;
}

template <class T, class Number>
void store_as(Ref target, Number number) {
  const auto value = static_cast<T>(number);
  std::memcpy(target.data, &value, sizeof value);
}

inline std::int64_t load_integer(ConstRef source) {
  const bool is_signed = source.type->is_signed;
  switch (source.type->size) {
    case 1:
      return is_signed ? std::int64_t{load_as<std::int8_t>(source)} : load_as<std::uint8_t>(source);
    case 2:
      return is_signed ? std::int64_t{load_as<std::int16_t>(source)} : load_as<std::uint16_t>(source);
    case 4:
      return is_signed ? std::int64_t{load_as<std::int32_t>(source)} : load_as<std::uint32_t>(source);
    default:
      return load_as<std::int64_t>(source);
  }
}

/// False if the target's type has no such value.
[[nodiscard]] inline bool store_integer(Ref target, std::int64_t number) {
  const Type& type = *target.type;
  if (type.kind == Kind::boolean && number != 0 && number != 1) return false;
  if (type.kind == Kind::enumeration && (number < 0 || number >= std::ssize(type.names))) return false;
  switch (type.size) {
    case 1:
      store_as<std::uint8_t>(target, number);
      break;
    case 2:
      store_as<std::uint16_t>(target, number);
      break;
    case 4:
      store_as<std::uint32_t>(target, number);
      break;
    default:
      store_as<std::int64_t>(target, number);
  }
  return load_integer(target) == number;
}

inline double load_real(ConstRef source) {
  return source.type->size == sizeof(float) ? load_as<float>(source) : load_as<double>(source);
}

inline void store_real(Ref target, double number) {
  target.type->size == sizeof(float) ? store_as<float>(target, number) : store_as<double>(target, number);
}

}  // namespace holmgang

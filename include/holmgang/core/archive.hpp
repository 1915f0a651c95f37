#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "holmgang/core/fields.hpp"
#include "holmgang/core/value.hpp"

// What can be done with any value that has a field list.
namespace holmgang {

Value to_value(ConstRef source);

/// Throws InputError, naming the field, for an unknown or missing key or a value of the wrong kind.
void from_value(const Value& value, Ref target);

/// Says what is wrong if a number is not finite, or a number, list or enum is outside its declared limits.
std::optional<std::string> find_invalid(ConstRef source);

/// Hashes field by field, so padding and addresses play no part.
std::uint64_t hash_of(ConstRef source);

/// Sixteen hexadecimal digits.
std::string hash_text(std::uint64_t hash);

}  // namespace holmgang

#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "holmgang/core/fields.hpp"
#include "holmgang/core/value.hpp"

// What can be done with any value that has a field list.
namespace holmgang {

Value to_value(ConstRef source);

/// A person's unknown key is a slip. A later version's is an addition.
enum class UnknownKeys : std::uint8_t { refuse, skip };

/// Throws InputError, naming the field, for a missing key or a value of the wrong kind.
void from_value(const Value& value, Ref target, UnknownKeys unknown = UnknownKeys::refuse);

/// Says what is wrong if a number is not finite, or a number, list or enum is outside its declared limits.
std::optional<std::string> find_invalid(ConstRef source);

/// Hashes field by field, so padding and addresses play no part.
std::uint64_t hash_of(ConstRef source);

/// Sixteen hexadecimal digits.
std::string hash_text(std::uint64_t hash);

}  // namespace holmgang

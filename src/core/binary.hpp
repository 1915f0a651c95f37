#pragma once

#include <string>
#include <vector>

#include "core/bytes.hpp"
#include "core/schema.hpp"
#include "holmgang/core/fields.hpp"

namespace holmgang {

/// The last value at each place in a series of similar values. A writer and a reader each keep their own.
struct History {
  std::int64_t number = 0;
  std::string text;
  std::vector<History> parts;
};

/// Appends the value. Without a history it is exact. With one, only the change from the last value is
/// written, and reals are rounded where their field asks for it.
void encode(ConstRef source, std::string& out, History* history = nullptr);

/// As `encode`, but it leaves out `added` fields that have their defaults, so it cannot be read back.
void encode_for_hash(ConstRef source, std::string& out);

/// Reads what `encode` wrote for the type that `schema` describes. Throws InputError on damaged data.
Value decode(const Schema& schema, ByteReader& in, History* history = nullptr);

/// The value together with its schema.
std::string pack(ConstRef source);

/// Fields are matched by name, so those added since packing keep their defaults. Throws InputError.
void unpack(std::string_view bytes, Ref target);

}  // namespace holmgang

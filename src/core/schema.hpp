#pragma once

#include <string>
#include <vector>

#include "holmgang/core/fields.hpp"

namespace holmgang {

/// A type as a file describes it: enough to decode values after the C++ type has changed or gone.
struct Schema {
  Kind kind = Kind::record;
  bool is_double = false;
  int steps_per_unit = 0;
  std::string tag_key, tag;
  std::vector<std::string> names;  ///< Of an enumeration's values or a record's fields.
  std::vector<Schema> members;     ///< Fields, alternatives or the element.
};

/// JSON that `parse_schema` reads.
std::string schema_text(const Type& type);
/// Throws InputError unless the text describes a well-formed type.
Schema parse_schema(std::string_view text);

}  // namespace holmgang

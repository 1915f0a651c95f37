#pragma once

#include <map>
#include <string>

#include "holmgang/core/fields.hpp"

namespace holmgang {

/// Writes field lists as JSON Schema (draft 2020-12). Each struct and enum is defined once, under its
/// C++ name, and referred to from wherever it is used.
class JsonSchema {
 public:
  /// What Holmgang writes has every key, and later versions may add more. What it reads may leave out keys
  /// that have defaults, and may have no others.
  enum class Flow : std::uint8_t { written, read };

  /// A type that flows both ways is defined as it is first met.
  Value of(const Type& type, Flow flow, const Limits& limits = {});
  /// For the key `$defs`.
  const Value& definitions() const { return definitions_; }

 private:
  Value of_record(const Type& type, Flow flow);
  Value reference_to(const Type& type, Flow flow);

  std::map<const Type*, std::string> names_;
  Value definitions_ = Value::Object{};
};

}  // namespace holmgang

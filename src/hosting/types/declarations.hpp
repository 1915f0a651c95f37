#pragma once

#include <set>
#include <string>
#include <vector>

#include "holmgang/core/fields.hpp"

namespace holmgang {

/// A type under the name that another language knows it by.
struct NamedType {
  std::string name;
  const Type* type = nullptr;
  bool is_input = false;  ///< Only ever sent to the engine, so fields that have defaults may be left out.
};

/// What a generated file declares: some types, and the structs and enums that they use.
struct Declarations {
  /// `roots` keep their names, and their inputs come last. Any other type has its C++ name, with underscores
  /// after it while that is taken or `reserved`.
  Declarations(const std::vector<NamedType>& roots, std::set<std::string> reserved);

  /// Of one among `definitions`.
  const std::string& name_of(const Type& type) const;

  std::vector<NamedType> definitions;  ///< Structs and enums, each after those that it uses.
  std::vector<NamedType> aliases;      ///< The roots that are not among them by that name.
  std::set<std::string> taken;         ///< The names of both, and the reserved ones.

 private:
  void define(const Type& type, bool is_input, const std::vector<NamedType>& roots);
};

/// Whether it is Vec2 or Vec3.
bool is_vector(const Type& type);
/// Without its namespace or template arguments.
std::string cpp_name(const Type& type);
/// Its description and its unit, or what it has of them.
std::string help_of(const Field& field);
/// ASCII letters, digits and underscores, from a letter on.
std::string as_identifier(std::string text);
/// A string literal for Python or TypeScript.
std::string string_literal(const std::string& text);
/// What a constant is called in both.
std::string constant_name(const std::string& key);

}  // namespace holmgang

#include "hosting/types/declarations.hpp"

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/core/demangle.hpp>
#include <cctype>

namespace holmgang {

Declarations::Declarations(const std::vector<NamedType>& roots, std::set<std::string> reserved)
    : taken(std::move(reserved)) {
  taken.insert({"Vec2", "Vec3"});
  for (const NamedType& root : roots) taken.insert(root.name);
  for (const NamedType& root : roots) {
    define(*root.type, root.is_input, roots);
    if (std::ranges::count(definitions, root.name, &NamedType::name) == 0) aliases.push_back(root);
  }
}

const std::string& Declarations::name_of(const Type& type) const {
  return std::ranges::find(definitions, &type, &NamedType::type)->name;
}

void Declarations::define(const Type& type, bool is_input, const std::vector<NamedType>& roots) {
  if (std::ranges::count(definitions, &type, &NamedType::type) != 0) return;
  for (const Type* member : type.members) define(*member, is_input, roots);
  for (const Field& field : type.fields) define(*field.type, is_input, roots);
  if (type.kind != Kind::record && type.kind != Kind::enumeration) return;

  std::string name = as_identifier(cpp_name(type));
  name.front() = static_cast<char>(std::toupper(name.front()));  // Keywords and built-ins are in lower case.
  const auto root = std::ranges::find(roots, name, &NamedType::name);
  if (!is_vector(type) && (root == roots.end() || root->type != &type)) {
    while (!taken.insert(name).second) name += '_';
  }
  definitions.push_back({name, &type, is_input && !is_vector(type)});
}

// By `identity`, because a plug-in describes the vectors anew.
bool is_vector(const Type& type) { return *type.identity == typeid(Vec2) || *type.identity == typeid(Vec3); }

std::string cpp_name(const Type& type) {
  if (is_vector(type)) return "Vec" + std::to_string(type.fields.size());
  std::string name = boost::core::demangle(type.identity->name());
  name = name.substr(0, name.find('<'));
  return name.substr(name.rfind(':') + 1);
}

std::string help_of(const Field& field) {
  if (field.unit_name.empty()) return field.description;
  return field.description + (field.description.empty() ? "(" : " (") + field.unit_name + ")";
}

std::string as_identifier(std::string text) {
  std::ranges::replace_if(text, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
  return std::isalpha(text[0]) != 0 ? text : "x" + text;
}

std::string string_literal(const std::string& text) { return to_json(text); }

std::string constant_name(const std::string& key) { return boost::to_upper_copy(as_identifier(key)); }

}  // namespace holmgang

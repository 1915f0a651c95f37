#include "hosting/protocol/json_schema.hpp"

#include <algorithm>
#include <cmath>

#include "holmgang/core/archive.hpp"
#include "hosting/types/declarations.hpp"

namespace holmgang {
namespace {

Value number_schema(const char* kind, const Limits& limits) {
  Value schema = Value::Object{{"type", kind}};
  if (std::isfinite(limits.low)) schema.set("minimum", limits.low);
  if (std::isfinite(limits.high)) schema.set("maximum", limits.high);
  return schema;
}

}  // namespace

Value JsonSchema::of(const Type& type, Flow flow, const Limits& limits) {
  switch (type.kind) {
    case Kind::boolean:
      return Value::Object{{"type", "boolean"}};
    case Kind::integer:
      return number_schema("integer", limits);
    case Kind::real:
      return number_schema("number", limits);
    case Kind::text:
      return Value::Object{{"type", "string"}};
    case Kind::optional:
      return Value::Object{
          {"anyOf", Value::List{of(*type.members.front(), flow, limits), Value::Object{{"type", "null"}}}}};
    case Kind::list: {
      Value schema = Value::Object{{"type", "array"}, {"items", of(*type.members.front(), flow, limits)}};
      if (limits.items != Limits().items) schema.set("maxItems", limits.items);
      return schema;
    }
    case Kind::variant: {
      Value::List alternatives;
      for (const Type* member : type.members) alternatives.push_back(of(*member, flow));
      return Value::Object{{"oneOf", alternatives}};
    }
    case Kind::enumeration:
    case Kind::record:
      return reference_to(type, flow);
    case Kind::any:
      break;
  }
  return Value::Object{};
}

Value JsonSchema::reference_to(const Type& type, Flow flow) {
  if (!names_.contains(&type)) {
    std::string name = cpp_name(type);
    while (std::ranges::any_of(names_, [&](const auto& taken) { return taken.second == name; })) name += '_';
    names_[&type] = name;
    definitions_.set(name, type.kind == Kind::record
                               ? of_record(type, flow)
                               : Value::Object{{"enum", Value::List(type.names.begin(), type.names.end())}});
  }
  return Value::Object{{"$ref", "#/$defs/" + names_[&type]}};
}

Value JsonSchema::of_record(const Type& type, Flow flow) {
  const Instance defaults(type);
  Value properties = Value::Object{};
  Value::List required;
  if (!type.tag.empty()) {
    properties.set(type.tag_key, Value::Object{{"const", type.tag}});
    required.emplace_back(type.tag_key);
  }
  for (const Field& field : type.fields) {
    Value property = of(*field.type, flow, field.limits);
    if (const std::string help = help_of(field); !help.empty()) property.set("description", help);
    if (flow == Flow::written || field.is_required) {
      required.emplace_back(field.name);
      if (field.absent_as) property.set("default", *field.absent_as);
    } else {
      property.set("default", to_value(defaults.ref()[field]));
    }
    properties.set(field.name, std::move(property));
  }
  Value schema = Value::Object{{"type", "object"}, {"properties", properties}, {"required", required}};
  if (!type.summary.empty()) schema.set("description", type.summary);
  if (flow == Flow::read) schema.set("additionalProperties", false);
  return schema;
}

}  // namespace holmgang

#include "core/schema.hpp"

#include <algorithm>

#include "holmgang/core/error.hpp"
#include "holmgang/core/limits.hpp"

namespace holmgang {
namespace {

constexpr std::array kind_names{"boolean", "integer",  "real",   "text",    "enumeration",
                                "list",    "optional", "record", "variant", "any"};

Value describe(const Type& type, int steps_per_unit) {
  Value schema = Value::Object{{"kind", kind_names.at(static_cast<std::size_t>(type.kind))}};
  if (type.kind == Kind::real && type.size == sizeof(double)) schema.set("double", true);
  if (type.kind == Kind::real && steps_per_unit != 0) schema.set("steps", steps_per_unit);
  if (!type.tag.empty()) schema.set("tag", Value::List{type.tag_key, type.tag});
  Value::List names(type.names.begin(), type.names.end());
  Value::List members;
  for (const Field& field : type.fields) {
    names.emplace_back(field.name);
    members.push_back(
        describe(*field.type, field.steps_per_unit != 0 ? field.steps_per_unit : steps_per_unit));
  }
  for (const Type* member : type.members) members.push_back(describe(*member, steps_per_unit));
  if (!names.empty()) schema.set("names", std::move(names));
  if (!members.empty()) schema.set("members", std::move(members));
  return schema;
}

void require(bool holds) {
  if (!holds) throw InputError("the field schema is malformed");
}

/// Names are repeated in every decoded value, so their length is bounded.
std::string name_from(const Value& value) {
  require(value.text().size() <= 100);
  return value.text();
}

Schema parse(const Value& value) {
  Schema schema;
  const auto* kind = std::ranges::find(kind_names, value["kind"].text());
  require(kind != kind_names.end());
  schema.kind = static_cast<Kind>(kind - kind_names.begin());
  schema.is_double = value.find("double") != nullptr;
  if (const Value* steps = value.find("steps")) {
    require(steps->number() >= 1 && steps->number() <= 1e9);
    schema.steps_per_unit = static_cast<int>(steps->number());
  }
  if (const Value* tag = value.find("tag")) {
    require(tag->list().size() == 2);
    schema.tag_key = name_from(tag->list()[0]);
    schema.tag = name_from(tag->list()[1]);
  }
  if (const Value* names = value.find("names")) {
    for (const Value& name : names->list()) schema.names.push_back(name_from(name));
  }
  if (const Value* members = value.find("members")) {
    for (const Value& member : members->list()) schema.members.push_back(parse(member));
  }
  if (schema.kind == Kind::record) require(schema.names.size() == schema.members.size());
  if (schema.kind == Kind::list || schema.kind == Kind::optional) require(schema.members.size() == 1);
  return schema;
}

}  // namespace

std::string schema_text(const Type& type) { return to_json(describe(type, 0)); }

Schema parse_schema(std::string_view text) {
  require(text.size() <= limits::configuration_bytes);
  return parse(parse_json(text));
}

}  // namespace holmgang

#include "lab/roster/additions.hpp"

#include <algorithm>

namespace holmgang {

Value without_additions(const Value& value, const Type& type) {
  if (value.is_null()) return value;
  if (type.kind == Kind::optional) return without_additions(value, *type.members.front());
  if (type.kind == Kind::list) {
    Value::List items = value.list();
    for (Value& item : items) item = without_additions(item, *type.members.front());
    return items;
  }
  if (type.kind != Kind::record) return value;
  Value::Object kept;
  for (const auto& [key, member] : value.object()) {
    const auto field = std::ranges::find(type.fields, key, &Field::name);
    if (field == type.fields.end()) {
      kept.push_back({key, member});
    } else if (!field->absent_as || *field->absent_as != member) {
      kept.push_back({key, without_additions(member, *field->type)});
    }
  }
  return kept;
}

}  // namespace holmgang

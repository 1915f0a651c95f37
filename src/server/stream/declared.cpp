#include "server/stream/declared.hpp"

#include "hosting/descriptions.hpp"

namespace holmgang::server {
namespace {

void add_units(const Type& type, const std::string& path, Value& units) {
  for (const Type* member : type.members)
    add_units(*member, type.kind == Kind::variant ? path + "." + member->tag : path, units);
  for (const Field& field : type.fields) {
    const std::string inner = path + "." + field.name;
    if (!field.unit_name.empty()) units.set(inner, field.unit_name);
    add_units(*field.type, inner, units);
  }
}

}  // namespace

Value declarations_of(const GameEntry& game) {
  Value units = Value::Object{};
  add_units(*game.frame, "frame", units);
  if (game.scenery != nullptr) add_units(*game.scenery, "scenery", units);
  add_units(*game.observation, "observation", units);
  add_units(*game.event, "event", units);
  add_units(*game.answer, "answer", units);
  const Value description = describe_game(game);
  return Value::Object{{"summary", game.summary},
                       {"actions", description["actions"]},
                       {"queries", description["queries"]},
                       {"units", units}};
}

}  // namespace holmgang::server

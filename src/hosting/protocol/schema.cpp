#include "hosting/protocol/json_schema.hpp"
#include "hosting/protocol/messages.hpp"

namespace holmgang::protocol {
namespace {

using Flow = JsonSchema::Flow;

/// Collects the messages that flow one way.
class MessageList {
 public:
  MessageList(JsonSchema& schema, Value& amendments, Flow flow)
      : schema_(schema), amendments_(amendments), flow_(flow) {}

  /// `more` are properties to add to the type's own, or to put in their place.
  void add(const Type& type, Value::Object more = {}) {
    const Value reference = schema_.of(type, flow_);
    const std::string& path = reference["$ref"].text();
    amendments_.set(path.substr(path.rfind('/') + 1), std::move(more));
    messages_.push_back(reference);
  }

  Value of(const Type& type) { return schema_.of(type, flow_); }
  Value any_of_them() const { return Value::Object{{"oneOf", messages_}}; }

 private:
  JsonSchema& schema_;
  Value& amendments_;
  Flow flow_;
  Value::List messages_;
};

Value reference(const std::string& name) { return Value::Object{{"$ref", "#/$defs/" + name}}; }
Value list_of(const std::string& name) {
  return Value::Object{{"type", "array"}, {"items", reference(name)}};
}
Value::Member typed(const char* type) { return {"type", Value::Object{{"const", type}}}; }

Value amended(Value definition, const Value& more) {
  Value properties = definition["properties"];
  Value::List required = definition["required"].list();
  for (const auto& [key, property] : more.object()) {
    const Value* before = properties.find(key);
    if (before == nullptr) required.emplace_back(key);
    Value merged = before == nullptr ? Value(Value::Object{}) : *before;
    for (const auto& [keyword, content] : property.object()) merged.set(keyword, content);
    properties.set(key, std::move(merged));
  }
  definition.set("properties", std::move(properties));
  definition.set("required", std::move(required));
  return definition;
}

}  // namespace

Value schema_for(const GameEntry& game) {
  JsonSchema schema;
  Value amendments = Value::Object{};

  MessageList engine(schema, amendments, Flow::written);
  const Value::Member observation{"observation", engine.of(*game.observation)};
  engine.add(type_of<StartMessage>(), {{"rules", engine.of(*game.rules)},
                                       {"options", engine.of(*game.seat_options)},
                                       {"map", engine.of(*game.briefing)}});
  engine.add(type_of<TurnMessage>(), {observation});
  engine.add(type_of<EndMessage>(), {observation});
  for (const Type* answer : game.answer->members) engine.add(*answer, {typed("answer")});
  engine.add(type_of<CanAnswer>(), {typed("answer")});
  engine.add(type_of<ObservationAnswer>(), {typed("answer"), observation});
  if (game.encoder_options != nullptr) {
    engine.add(type_of<StepMessage>());
    engine.add(type_of<EncodingAnswer>(), {typed("answer")});
  }
  engine.add(type_of<ErrorAnswer>(), {typed("answer")});

  MessageList agent(schema, amendments, Flow::read);
  agent.add(type_of<ReadyMessage>());
  agent.add(type_of<RejectMessage>());
  agent.add(type_of<ActMessage>(), {{"actions", list_of("Action")}, {"drawings", list_of("Drawing")}});
  for (const Type* query : game.query->members) agent.add(*query, {typed("query")});
  agent.add(type_of<CanQuery>(), {typed("query"), {"actions", list_of("Action")}});
  agent.add(type_of<ObservationQuery>(), {typed("query")});
  if (game.encoder_options != nullptr) agent.add(type_of<EncodingQuery>(), {typed("query")});

  Value definitions = Value::Object{{"EngineMessage", engine.any_of_them()},
                                    {"AgentMessage", agent.any_of_them()},
                                    {"Action", agent.of(*game.action)},
                                    {"Drawing", agent.of(type_of<Drawing>())}};
  for (const auto& [name, definition] : schema.definitions().object()) {
    const Value* more = amendments.find(name);
    definitions.set(name, more == nullptr ? definition : amended(definition, *more));
  }
  return Value::Object{{"$schema", "https://json-schema.org/draft/2020-12/schema"},
                       {"title", "Holmgang's agent protocol for " + game.name},
                       {"oneOf", Value::List{reference("EngineMessage"), reference("AgentMessage")}},
                       {"$defs", definitions}};
}

}  // namespace holmgang::protocol

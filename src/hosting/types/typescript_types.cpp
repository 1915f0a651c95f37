#include <fmt/ranges.h>

#include <boost/algorithm/string/replace.hpp>

#include "holmgang/core/text.hpp"
#include "holmgang/engine/result.hpp"
#include "hosting/types/declarations.hpp"
#include "hosting/types/generated_files.hpp"
#include "world/fractal/chunk.hpp"

namespace holmgang {
namespace {

std::string typescript_type(const Type& type, const Declarations& declared) {
  std::vector<std::string> members;
  members.reserve(type.members.size());
  for (const Type* member : type.members) members.push_back(typescript_type(*member, declared));
  switch (type.kind) {
    case Kind::boolean:
      return "boolean";
    case Kind::integer:
    case Kind::real:
      return "number";
    case Kind::text:
      return "string";
    case Kind::enumeration:
    case Kind::record:
      return declared.name_of(type);
    case Kind::list:
      return members[0].find('|') == std::string::npos ? members[0] + "[]" : "(" + members[0] + ")[]";
    case Kind::optional:
      return members[0] + " | null";
    case Kind::variant:
      return fmt::format("{}", fmt::join(members, " | "));
    case Kind::any:
      break;
  }
  return "unknown";
}

std::string property_name(const std::string& key) {
  return key == as_identifier(key) ? key : string_literal(key);
}

/// On one line if that is short. Otherwise each field has a line, with its help.
std::string object_type(const NamedType& named, const Declarations& declared) {
  constexpr std::size_t longest_line = 100;
  const Type& type = *named.type;
  std::string line;
  std::string lines;
  const auto add = [&](const std::string& property, const std::string& help) {
    line += (line.empty() ? " " : "; ") + property;
    const std::string comment = boost::replace_all_copy(printable(help), "*/", "* /");
    lines += "  " + (help.empty() ? "" : "/** " + comment + " */ ") + property + ";\n";
  };
  if (!type.tag.empty()) add(property_name(type.tag_key) + ": " + string_literal(type.tag), "");
  for (const Field& field : type.fields) {
    // A replay lacks the fields that were added after it was made.
    const bool may_lack = named.is_input ? !field.is_required : field.absent_as.has_value();
    add(property_name(field.name) + (may_lack ? "?: " : ": ") + typescript_type(*field.type, declared),
        help_of(field));
  }
  if (line.empty()) return "{ [key: string]: never }";
  return line.size() <= longest_line ? "{" + line + " }" : "{\n" + lines + "}";
}

std::string typescript_module(const Declarations& declared, const Value& constants) {
  std::string text = fmt::format("// {}\n// biome-ignore-all format: generated\n\n", generated_mark);
  for (const auto& [key, value] : constants.object())
    text += fmt::format("export const {} = {};\n", constant_name(key), to_json(value));
  const auto add = [&](const NamedType& named, const std::string& type) {
    text += fmt::format("export type {} = {};\n", named.name, type);
  };
  for (const NamedType& named : declared.definitions) {
    std::vector<std::string> choices;
    choices.reserve(named.type->names.size());
    for (const std::string& choice : named.type->names) choices.push_back(string_literal(choice));
    add(named, choices.empty() ? object_type(named, declared) : fmt::format("{}", fmt::join(choices, " | ")));
  }
  for (const NamedType& alias : declared.aliases) add(alias, typescript_type(*alias.type, declared));
  return text;
}

}  // namespace

std::string typescript_types(const GameEntry& game) {
  const Declarations declared({{"Rules", game.rules},
                               {"SeatOptions", game.seat_options},
                               {"Scenery", game.scenery},
                               {"Frame", game.frame},
                               {"Event", game.event},
                               {"Observation", game.observation},
                               {"Answer", game.answer},
                               {"Stats", game.stats},
                               {"Action", game.action, true},
                               {"Query", game.query, true}},
                              {"Shapes"});
  return typescript_module(declared, game.constants) +
         "export type Shapes = { rules: Rules; scenery: Scenery; frame: Frame; event: Event; "
         "observation: Observation };\n";
}

std::string common_typescript_types() {
  const Declarations declared({{"Layout", &type_of<Layout>()},
                               {"Drawing", &type_of<Drawing>()},
                               {"MatchResult", &type_of<MatchResult>()},
                               {"StatChart", &type_of<StatChart>()}},
                              {});
  return typescript_module(
      declared, Value::Object{{"chunk_side", chunk_side},
                              {"detail_steps", Value::List(detail_steps.begin(), detail_steps.end())}});
}

}  // namespace holmgang

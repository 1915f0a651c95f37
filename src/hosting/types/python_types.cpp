#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "holmgang/core/text.hpp"
#include "hosting/protocol/messages.hpp"
#include "hosting/types/declarations.hpp"
#include "hosting/types/generated_files.hpp"

// The classes only declare. python/holmgang/_sdk/values.py reads and writes them by their annotations.
namespace holmgang {
namespace {

std::set<std::string> python_keywords() {
  return {"False", "None",     "True",  "and",    "as",   "assert", "async",  "await",    "break",
          "class", "continue", "def",   "del",    "elif", "else",   "except", "finally",  "for",
          "from",  "global",   "if",    "import", "in",   "is",     "lambda", "nonlocal", "not",
          "or",    "pass",     "raise", "return", "try",  "while",  "with",   "yield"};
}

constexpr const char* python_imports = R"(
from collections.abc import Sequence

from holmgang._sdk.hints import Any, Literal, TypeAlias, export_literals as _export_literals
from holmgang._sdk.records import Record, field as _field
from holmgang.geometry import Vec2, Vec3
)";

constexpr const char* python_literals = R"(
_LITERALS: dict[str, list[str]] = {}
_export_literals(globals(), _LITERALS)
)";

constexpr const char* python_player = R"(
class Player(TypedPlayer[Rules, Briefing, Observation, Action, Query, Answer]):
    """One seat, as its agent sees and commands it. To add words, subclass it as `Player` in _player.py."""
    _reads = Rules, Briefing, Observation, Answer
)";

constexpr const char* python_agent = R"(
class Agent(BaseAgent[Player]):
    """Subclass it and write `act`. Attributes of the class are set by `my_bot.py:key=value`."""
    _game = {}
    _player_class = Player
)";

std::string docstring(const std::string& text) { return "\"\"" + string_literal(text) + "\"\""; }

std::string python_heading(const std::string& summary) {
  return fmt::format("# {}\n# fmt: off\n# ruff: noqa\n{}\n", generated_mark, docstring(summary));
}

std::string python_literal(const Value& value) {
  std::vector<std::string> parts;
  if (const auto* items = value.get<Value::List>()) {
    std::ranges::transform(*items, std::back_inserter(parts), python_literal);
    return fmt::format("[{}]", fmt::join(parts, ", "));
  }
  if (const auto* members = value.get<Value::Object>()) {
    for (const auto& [key, member] : *members)
      parts.push_back(string_literal(key) + ": " + python_literal(member));
    return fmt::format("{{{}}}", fmt::join(parts, ", "));
  }
  if (const bool* flag = value.get<bool>()) return *flag ? "True" : "False";
  if (value.is_number() && !std::isfinite(value.number())) return fmt::format("float('{}')", value.number());
  return value.is_null() ? "None" : to_json(value);
}

/// Whether a reader can tell which alternative it has.
bool is_tagged(const Type& variant) {
  return std::ranges::all_of(variant.members, [](const Type* member) {
    return member->kind == Kind::variant ? is_tagged(*member) : !member->tag.empty();
  });
}

class PythonModule {
 public:
  explicit PythonModule(const std::vector<NamedType>& roots) : declared_(roots, reserved()) {}

  std::string body(const Value& constants) const {
    std::string text = "\n";
    for (const auto& [key, value] : constants.object())
      text += fmt::format("{} = {}\n", constant_name(key), python_literal(value));
    for (const auto& [name, choices] : literals())
      text += fmt::format("{} = Literal{}\n", name, python_literal(choices));
    for (const NamedType& named : declared_.definitions) {
      if (named.type->kind == Kind::record && !is_vector(*named.type)) text += data_class(named);
    }
    text += '\n';
    for (const NamedType& alias : declared_.aliases)
      text += fmt::format("{}: TypeAlias = {}\n", alias.name, annotation(*alias.type, alias.is_input));
    return text;
  }

  /// It follows all the module's names.
  std::string ending() const { return fmt::format(python_literals, python_literal(literals())); }

  /// The choices of each enum, by its name.
  Value::Object literals() const {
    Value::Object choices;
    for (const auto& [name, type, is_input] : declared_.definitions) {
      if (type->kind == Kind::enumeration)
        choices.push_back({name, Value::List(type->names.begin(), type->names.end())});
    }
    return choices;
  }

  std::set<std::string> names() const {
    std::set<std::string> names;
    std::ranges::set_difference(declared_.taken, reserved(), std::inserter(names, names.end()));
    return names;
  }

 private:
  /// With what an annotation may name, which a field would hide from those after it.
  static std::set<std::string> reserved() {
    std::set<std::string> names = python_keywords();
    names.insert({"Agent", "Any", "BaseAgent", "Literal", "Player", "Record", "Sequence", "TypeAlias",
                  "TypedPlayer", "Vec2", "Vec3", "bool", "float", "int", "list", "str"});
    return names;
  }

  std::vector<std::string> attributes_of(const Type& record) const {
    std::vector<std::string> attributes;
    for (const Field& field : record.fields) {
      std::string name = as_identifier(field.name);
      while (declared_.taken.contains(name) || std::ranges::count(attributes, name) != 0) name += '_';
      attributes.push_back(name);
    }
    return attributes;
  }

  std::string annotation(const Type& type, bool is_input) const {
    std::vector<std::string> members;
    members.reserve(type.members.size());
    for (const Type* member : type.members) members.push_back(annotation(*member, is_input));
    switch (type.kind) {
      case Kind::boolean:
        return "bool";
      case Kind::integer:
        return "int";
      case Kind::real:
        return "float";
      case Kind::text:
        return "str";
      case Kind::enumeration:
      case Kind::record:
        return declared_.name_of(type);
      case Kind::list:
        return fmt::format("{}[{}]", is_input ? "Sequence" : "list", members.front());
      case Kind::optional:
        return members.front() + " | None";
      case Kind::variant:
        if (is_tagged(type)) return fmt::format("{}", fmt::join(members, " | "));
        break;
      case Kind::any:
        break;
    }
    return "Any";
  }

  std::string expression(ConstRef value) const {
    const Type& type = *value.type;
    std::vector<std::string> parts;
    if (type.kind == Kind::record) {
      for (const std::string& attribute : attributes_of(type))
        parts.push_back(attribute + "=" + expression(value[type.fields[parts.size()]]));
      return fmt::format("{}({})", declared_.name_of(type), fmt::join(parts, ", "));
    }
    if (type.kind == Kind::list) {
      while (parts.size() < value.shape()) parts.push_back(expression(value.element(parts.size())));
      return fmt::format("[{}]", fmt::join(parts, ", "));
    }
    if (type.kind == Kind::optional && value.shape() != 0) return expression(value.element(0));
    return type.kind == Kind::variant ? expression(value.alternative()) : python_literal(to_value(value));
  }

  std::string default_of(ConstRef value, bool is_input) const {
    const std::string text = expression(value);
    if (text == "[]" && is_input) return "()";
    return text[0] == '[' || text[0] == '{' ? "_field(default_factory=lambda: " + text + ")" : text;
  }

  std::string data_class(const NamedType& named) const {
    const Type& type = *named.type;
    const Instance defaults(type);
    const std::vector<std::string> attributes = attributes_of(type);
    std::string body = type.summary.empty() ? "" : "    " + docstring(type.summary) + "\n";
    Value::Object keys;
    bool follows_default = false;
    for (auto field = type.fields.begin(); field != type.fields.end(); ++field) {
      const std::string& attribute = attributes[field - type.fields.begin()];
      if (attribute != field->name) keys.push_back({attribute, field->name});
      body += fmt::format("    {}: {}", attribute, annotation(*field->type, named.is_input));
      // The fields that a struct has gained have defaults, so that programs which make one keep working.
      const auto was_added = [](const Field& later) { return later.absent_as.has_value(); };
      if (named.is_input ? !field->is_required : std::all_of(field, type.fields.end(), was_added)) {
        body += " = " + default_of(defaults.ref()[*field], named.is_input);
        follows_default = true;
      } else if (follows_default) {
        body += " = _field(kw_only=True)";
      }
      if (!field->description.empty()) {
        body += "\n    " + docstring(help_of(*field));
      } else if (!field->unit_name.empty()) {
        body += "  # " + printable(help_of(*field));
      }
      body += '\n';
    }
    std::string bases = "Record";
    if (!type.tag.empty()) bases += ", tag=" + python_literal(Value::Object{{type.tag_key, type.tag}});
    if (!keys.empty()) bases += ", keys=" + python_literal(keys);
    return fmt::format("\nclass {}({}):\n{}", named.name, bases, body.empty() ? "    pass\n" : body);
  }

  Declarations declared_;
};

/// The public ones that a source file defines.
std::set<std::string> classes_in(std::string_view source) {
  std::set<std::string> names;
  for (const std::string_view line : split(source, '\n')) {
    if (line.starts_with("class ") && !line.starts_with("class _"))
      names.emplace(trimmed(line.substr(0, line.find_first_of("(:[")).substr(line.find(' '))));
  }
  return names;
}

std::string python_init(const GameEntry& game, const PythonModule& module,
                        const std::set<std::string>& own_classes) {
  std::string text =
      python_heading(game.title + ": subclass `Agent`, and in `act(self, me)` command the `Player`.");
  std::set<std::string> names = module.names();
  names.insert("Player");
  std::erase_if(names, [&](const std::string& name) { return own_classes.contains(name); });
  std::set<std::string> literals;
  for (const auto& [name, choices] : module.literals()) literals.insert(names.extract(name));

  text += "\nfrom holmgang._sdk import hints as _hints\nfrom holmgang._sdk.serving import BaseAgent\n";
  if (!own_classes.empty()) text += fmt::format("from ._player import {}\n", fmt::join(own_classes, ", "));
  text += fmt::format("from ._types import _LITERALS, {}\n", fmt::join(names, ", "));
  if (!literals.empty())
    text += fmt::format("if _hints.TYPE_CHECKING:\n    from ._types import {}\n", fmt::join(literals, ", "));
  names.merge(literals);
  names.insert(own_classes.begin(), own_classes.end());
  if (names.insert("Agent").second) text += fmt::format(python_agent, string_literal(game.name));
  return text + "\n__all__ = " + python_literal(Value::List(names.begin(), names.end())) +
         "\n_hints.export_literals(globals(), _LITERALS)\n";
}

}  // namespace

std::string python_module_of(const GameEntry& game) {
  std::set<std::string> taken = python_keywords();
  taken.insert({"agent", "encoded", "env", "geometry", "influence", "play"});
  const std::string name = as_identifier(game.name);
  return taken.contains(name) ? name + "_" : name;
}

TextFiles python_types(const GameEntry& game, const TextFiles& own) {
  const PythonModule module({{"Rules", game.rules},
                             {"Briefing", game.briefing},
                             {"Observation", game.observation},
                             {"Answer", game.answer},
                             {"Action", game.action, true},
                             {"Query", game.query, true}});
  TextFiles files{{"_types.py", python_heading("What a seat knows, does and asks.") + python_imports +
                                    "from holmgang._sdk.player import TypedPlayer\n" +
                                    module.body(game.constants) + python_player + module.ending()}};
  const auto init = own.find("__init__.py");
  if (init == own.end() || is_generated(init->second)) {
    const auto player = own.find("_player.py");
    files["__init__.py"] =
        python_init(game, module, classes_in(player == own.end() ? "" : std::string_view(player->second)));
  }
  return files;
}

std::string common_python_types() {
  const PythonModule module({{"Clocks", &type_of<Clocks>()},
                             {"Mistake", &type_of<protocol::Mistake>()},
                             {"MatchResult", &type_of<MatchResult>()},
                             {"Drawing", &type_of<Drawing>(), true}});
  return python_heading("What all games share.") + python_imports +
         module.body(Value::Object{{"most_drawings_in_a_turn", most_drawings_in_a_turn},
                                   {"most_cells_in_a_grid", most_cells_in_a_grid},
                                   {"darkest_shade", DrawGrid::darkest}}) +
         module.ending();
}

}  // namespace holmgang

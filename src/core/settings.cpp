#include "holmgang/core/settings.hpp"

#include <algorithm>

#include "holmgang/core/archive.hpp"
#include "holmgang/core/error.hpp"
#include "holmgang/core/text.hpp"

namespace holmgang {
namespace {

Value parse_as(const Type& type, std::string_view given) {
  const std::string text = lower_case(trimmed(given));
  switch (type.kind) {
    case Kind::boolean:
      if (text == "true" || text == "on" || text == "yes" || text == "1") return true;
      if (text == "false" || text == "off" || text == "no" || text == "0") return false;
      throw InputError("expected true or false, not " + in_quotes(given));
    case Kind::integer:
    case Kind::real:
      if (const std::optional<double> number = parse_number(text)) return *number;
      throw InputError("expected a number, not " + in_quotes(given));
    case Kind::enumeration:
      return text;
    case Kind::text:
      return std::string(given);
    case Kind::optional:
      return text == "null" ? Value() : parse_as(*type.members.front(), given);
    default:
      return parse_json(given);
  }
}

void set_one(const std::vector<Ref>& records, const Setting& setting, std::string_view what) {
  std::string key = lower_case(trimmed(setting.key));
  std::ranges::replace(key, '-', '_');
  std::vector<std::string> names;
  for (const Ref record : records) {
    for (const Field& field : record.type->fields) {
      names.push_back(field.name);
      if (field.name != key) continue;
      with_place(key, [&] { from_value(parse_as(*field.type, setting.value), record[field]); });
      if (const auto fault = find_invalid(record)) throw InputError(*fault);
      return;
    }
  }
  throw InputError(unknown_name(what, setting.key, names));
}

}  // namespace

Setting parse_setting(std::string_view text, const std::string& origin) {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos)
    throw InputError(origin + ": expected KEY=VALUE, not " + in_quotes(text));
  return {lower_case(trimmed(text.substr(0, equals))), std::string(trimmed(text.substr(equals + 1))), origin};
}

Settings settings_of(const Value& object, const std::string& origin) {
  Settings settings;
  for (const auto& [key, value] : object.object())
    settings.push_back({key, value.get<std::string>() != nullptr ? value.text() : to_json(value), origin});
  return settings;
}

void configure(const std::vector<Ref>& records, const Settings& settings, std::string_view what) {
  for (const Setting& setting : settings) {
    with_place(setting.origin, [&] { set_one(records, setting, what); });
  }
}

}  // namespace holmgang

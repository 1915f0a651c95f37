#pragma once

#include <string>
#include <vector>

#include "holmgang/core/fields.hpp"

namespace holmgang {

/// One parameter as a user gave it.
struct Setting {
  std::string key;
  std::string value;
  std::string origin;  ///< Where it was given, for messages: "--set" or "rules.toml:3".

  void fields(Fields& f) {
    f("key", key);
    f("value", value);
    f("origin", origin);
  }
};
using Settings = std::vector<Setting>;

/// Reads `KEY=VALUE`. Throws InputError if there is no `=`.
Setting parse_setting(std::string_view text, const std::string& origin);

/// An object's members as a user would give them.
Settings settings_of(const Value& object, const std::string& origin);

/// Applies settings in order to the field that has their key in one of `records`.
/// Throws InputError for an unknown key, which it calls a `what` ("rule"), or a value that does not fit.
void configure(const std::vector<Ref>& records, const Settings& settings, std::string_view what);

}  // namespace holmgang

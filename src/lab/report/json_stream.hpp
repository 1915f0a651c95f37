#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "holmgang/core/value.hpp"

namespace holmgang::lab {

using TextSink = std::function<void(std::string_view)>;

/// Writes what `to_json` would, piece by piece, for a document that is too large to hold as a Value.
class JsonStream {
 public:
  JsonStream(TextSink sink, JsonStyle style) : sink_(std::move(sink)), style_(style) {}

  void begin_object() { begin('{', '}'); }
  void begin_list() { begin('[', ']'); }
  /// Of the innermost object or list.
  void end();

  /// Within an object, it comes before each value, list or object.
  JsonStream& key(const std::string& name);
  void value(const Value& value);
  /// Adds the members of `object` to the open one.
  void members(const Value& object);

 private:
  void begin(char opener, char closer);
  void start_item();
  std::string line_break() const;

  TextSink sink_;
  JsonStyle style_;
  std::string closers_;
  bool is_empty_ = true;  ///< Of the innermost object or list.
  bool follows_key_ = false;
};

}  // namespace holmgang::lab

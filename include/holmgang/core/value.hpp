#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace holmgang {

/// A JSON document in memory: how data travels where its C++ type is not known. Objects keep their order.
class Value {
 public:
  struct Member;
  using List = std::vector<Value>;
  using Object = std::vector<Member>;

  Value();
  Value(bool flag);
  Value(std::int64_t number);
  template <std::integral T>
  Value(T number) : Value(static_cast<std::int64_t>(number)) {}
  Value(double number);
  /// Holds the shortest decimal that reads back as the same float: 0.1, not 0.10000000149.
  Value(float number);
  Value(std::string text);
  Value(const char* text);
  Value(List items);
  Value(Object members);
  Value(const Value& other);
  Value(Value&& other) noexcept;
  Value& operator=(const Value& other);
  Value& operator=(Value&& other) noexcept;
  ~Value();

  /// The content if it is a `T` (bool, std::int64_t, double, std::string, List or Object), else null.
  template <class T>
  const T* get() const {
    return std::get_if<T>(&content_);
  }
  bool is_null() const { return content_.index() == 0; }
  bool is_number() const { return get<std::int64_t>() != nullptr || get<double>() != nullptr; }

  // These throw InputError when the value is of another kind.
  double number() const;
  const std::string& text() const;
  const List& list() const;
  const Object& object() const;
  const Value& operator[](std::string_view key) const;

  /// The member of an object, or null.
  const Value* find(std::string_view key) const;
  /// Adds a member to an object, or replaces the one with that key.
  void set(std::string_view key, Value value);

  /// Numbers compare by value, so 2 equals 2.0.
  bool operator==(const Value& other) const;

 private:
  std::variant<std::monostate, bool, std::int64_t, double, std::string, List, Object> content_;
};

struct Value::Member {
  std::string key;
  Value value;
  bool operator==(const Member&) const = default;
};

enum class JsonStyle : std::uint8_t { compact, indented };

/// Numbers read back exactly. Bytes that are not UTF-8 become U+FFFD; NaN and infinities become null.
std::string to_json(const Value& value, JsonStyle style = JsonStyle::compact);
/// Throws InputError for broken JSON or nesting deeper than 64.
Value parse_json(std::string_view text);

}  // namespace holmgang

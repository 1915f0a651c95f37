#include "holmgang/core/value.hpp"

#include <array>
#include <charconv>
#include <cmath>

#include "holmgang/core/error.hpp"

namespace holmgang {
namespace {

double shortest_decimal(float number) {
  if (!std::isfinite(number)) return number;
  std::array<char, 32> digits{};
  const char* end = std::to_chars(digits.begin(), digits.end(), number).ptr;
  double decimal = 0;
  std::from_chars(digits.begin(), end, decimal);
  // Rounding twice can land on a neighbouring float.
  return static_cast<float>(decimal) == number ? decimal : number;
}

template <class T>
const T& expect(const Value& value, const char* kind) {
  if (const T* content = value.get<T>()) return *content;
  throw InputError(std::string("expected ") + kind);
}

}  // namespace

Value::Value() = default;
Value::Value(bool flag) : content_(flag) {}
Value::Value(std::int64_t number) : content_(number) {}
Value::Value(double number) : content_(number) {}
Value::Value(float number) : content_(shortest_decimal(number)) {}
Value::Value(std::string text) : content_(std::move(text)) {}
Value::Value(const char* text) : content_(std::string(text)) {}
Value::Value(List items) : content_(std::move(items)) {}
Value::Value(Object members) : content_(std::move(members)) {}
Value::Value(const Value& other) = default;
Value::Value(Value&& other) noexcept = default;
Value& Value::operator=(const Value& other) = default;
Value& Value::operator=(Value&& other) noexcept = default;
Value::~Value() = default;

double Value::number() const {
  if (const auto* whole = get<std::int64_t>()) return static_cast<double>(*whole);
  return expect<double>(*this, "a number");
}
const std::string& Value::text() const { return expect<std::string>(*this, "text"); }
const Value::List& Value::list() const { return expect<List>(*this, "a list"); }
const Value::Object& Value::object() const { return expect<Object>(*this, "an object"); }

const Value& Value::operator[](std::string_view key) const {
  if (const Value* member = find(key)) return *member;
  throw InputError("'" + std::string(key) + "' is missing");
}

const Value* Value::find(std::string_view key) const {
  if (const auto* members = get<Object>()) {
    for (const Member& member : *members) {
      if (member.key == key) return &member.value;
    }
  }
  return nullptr;
}

void Value::set(std::string_view key, Value value) {
  auto& members = std::get<Object>(content_);
  for (Member& member : members) {
    if (member.key == key) {
      member.value = std::move(value);
      return;
    }
  }
  members.push_back({std::string(key), std::move(value)});
}

bool Value::operator==(const Value& other) const {
  if (content_.index() == other.content_.index()) return content_ == other.content_;
  return is_number() && other.is_number() && number() == other.number();
}

}  // namespace holmgang

#include <cmath>
#include <nlohmann/json.hpp>

#include "holmgang/core/error.hpp"
#include "holmgang/core/limits.hpp"
#include "holmgang/core/text.hpp"
#include "holmgang/core/value.hpp"

namespace holmgang {
namespace {

using Json = nlohmann::ordered_json;

Json convert(const Value& value) {
  if (const auto* flag = value.get<bool>()) return *flag;
  if (const auto* whole = value.get<std::int64_t>()) return *whole;
  if (const auto* real = value.get<double>()) {
    const bool negative_zero = *real == 0 && std::signbit(*real);
    const bool whole = std::abs(*real) < 0x1p53 && *real == std::floor(*real) && !negative_zero;
    return whole ? Json(static_cast<std::int64_t>(*real)) : Json(*real);
  }
  if (const auto* text = value.get<std::string>()) return *text;
  if (const auto* items = value.get<Value::List>()) {
    Json list = Json::array();
    for (const Value& item : *items) list.push_back(convert(item));
    return list;
  }
  if (const auto* members = value.get<Value::Object>()) {
    Json::object_t object;
    object.reserve(members->size());
    for (const auto& [key, member] : *members) object.emplace_back(key, convert(member));
    return object;
  }
  return nullptr;
}

/// Builds a Value from the parser's events, so that deep nesting is refused as soon as it is met.
class Builder final : public nlohmann::json_sax<Json> {
 public:
  Value take() { return std::move(result_); }

  bool null() override { return add({}); }
  bool boolean(bool flag) override { return add(flag); }
  bool number_integer(std::int64_t number) override { return add(number); }
  bool number_unsigned(std::uint64_t number) override {
    return add(number > INT64_MAX ? Value(static_cast<double>(number)) : Value(number));
  }
  bool number_float(double number, const std::string& /*text*/) override { return add(number); }
  bool string(std::string& text) override { return add(std::move(text)); }
  bool binary(Json::binary_t& /*bytes*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return open(); }
  bool start_array(std::size_t /*size*/) override { return open(); }
  bool key(std::string& key) override {
    open_.back().members.push_back({std::move(key), {}});
    return true;
  }
  bool end_object() override { return close(std::move(open_.back().members)); }
  bool end_array() override { return close(std::move(open_.back().items)); }
  bool parse_error(std::size_t /*at*/, const std::string& /*token*/, const Json::exception& error) override {
    const std::string_view message = error.what();
    throw InputError("broken JSON: " + printable(message.substr(message.find("] ") + 2, 200)));
  }

 private:
  struct Open {
    Value::List items;
    Value::Object members;
  };

  bool open() {
    if (std::ssize(open_) == limits::nesting) throw InputError("JSON is nested more than 64 deep");
    open_.emplace_back();
    return true;
  }
  bool close(Value finished) {
    open_.pop_back();
    return add(std::move(finished));
  }
  bool add(Value value) {
    if (open_.empty()) {
      result_ = std::move(value);
    } else if (open_.back().members.empty()) {
      open_.back().items.push_back(std::move(value));
    } else {
      open_.back().members.back().value = std::move(value);
    }
    return true;
  }

  std::vector<Open> open_;
  Value result_;
};

}  // namespace

std::string to_json(const Value& value, JsonStyle style) {
  return convert(value).dump(style == JsonStyle::indented ? 2 : -1, ' ', false,
                             Json::error_handler_t::replace);
}

Value parse_json(std::string_view text) {
  Builder builder;
  Json::sax_parse(text, &builder);
  return builder.take();
}

}  // namespace holmgang

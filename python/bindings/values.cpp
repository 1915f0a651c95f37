#include <cmath>

#include "bindings.hpp"
#include "holmgang/core/error.hpp"
#include "holmgang/core/limits.hpp"

namespace holmgang::python {
namespace {

/// Takes the result of a call to Python's C API.
nb::object owned(PyObject* result) {
  if (result == nullptr) throw nb::python_error();
  return nb::steal(result);
}

std::string text_from(nb::handle text) {
  const nb::object encoded = owned(PyUnicode_AsEncodedString(text.ptr(), "utf-8", "surrogateescape"));
  return std::string(view_of(nb::borrow<nb::bytes>(encoded)));
}

Value number_from(nb::handle number) {
  if (std::int64_t whole = 0; nb::isinstance<nb::int_>(number) && nb::try_cast(number, whole)) return whole;
  double real = 0;
  if (!nb::try_cast(number, real) || !std::isfinite(real)) throw InputError("a number is not finite");
  return real;
}

Value value_from(nb::handle object, int depth) {
  if (depth > limits::nesting) throw InputError("a value is nested too deeply");
  if (object.is_none()) return {};
  if (nb::isinstance<nb::bool_>(object)) return nb::cast<bool>(object);
  if (nb::isinstance<nb::int_>(object) || nb::isinstance<nb::float_>(object)) return number_from(object);
  if (nb::isinstance<nb::str>(object)) return text_from(object);
  if (nb::isinstance<nb::list>(object) || nb::isinstance<nb::tuple>(object)) {
    Value::List items;
    for (const nb::handle item : object) items.push_back(value_from(item, depth + 1));
    return items;
  }
  if (nb::hasattr(object, "keys")) {
    Value::Object members;
    for (const nb::handle key : object.attr("keys")())
      members.push_back({text_from(nb::str(key)), value_from(object[key], depth + 1)});
    return members;
  }
  // NumPy's arrays and numbers.
  if (nb::hasattr(object, "tolist")) return value_from(object.attr("tolist")(), depth + 1);
  throw InputError("expected a number, text, list or dict, not " + text_from(nb::inst_name(object)));
}

nb::object text_to_python(const std::string& text) {
  return owned(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace"));
}

}  // namespace

Value from_python(nb::handle object) { return value_from(object, 0); }

nb::object to_python(const Value& value) {
  if (const auto* flag = value.get<bool>()) return nb::bool_(*flag);
  if (const auto* whole = value.get<std::int64_t>()) return nb::int_(*whole);
  if (const auto* real = value.get<double>()) return nb::float_(*real);
  if (const auto* text = value.get<std::string>()) return text_to_python(*text);
  if (const auto* items = value.get<Value::List>()) {
    nb::list list;
    for (const Value& item : *items) list.append(to_python(item));
    return list;
  }
  if (const auto* members = value.get<Value::Object>()) {
    nb::dict dict;
    for (const auto& [key, member] : *members) dict[text_to_python(key)] = to_python(member);
    return dict;
  }
  return nb::none();
}

}  // namespace holmgang::python

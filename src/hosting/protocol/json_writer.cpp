#include "hosting/protocol/json_writer.hpp"

#include <array>
#include <charconv>
#include <cmath>

#include "core/scalars.hpp"
#include "holmgang/core/archive.hpp"

namespace holmgang {
namespace {

void append_digits(auto number, std::string& out) {
  std::array<char, 32> digits{};
  out.append(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr);
}

void append_real(ConstRef source, std::string& out) {
  const double number = load_real(source);
  if (!std::isfinite(number)) {
    out += "null";
  } else if (number == 0) {
    out += std::signbit(number) ? "-0.0" : "0";  // Readers take "-0" for the integer, and lose its sign.
  } else if (source.type->size == sizeof(float) && std::abs(number) > 1e-20) {
    append_digits(load_as<float>(source), out);
  } else {
    // Among tiny floats is the one whose shortest digits, read as a double, round to its neighbour.
    append_digits(number, out);
  }
}

/// Names in field lists are identifiers, and need no escapes.
void append_name(const std::string& name, std::string& out) {
  out += '"';
  out += name;
  out += '"';
}

void append_record(ConstRef source, std::string& out) {
  const Type& type = *source.type;
  out += '{';
  if (!type.tag.empty()) {
    append_name(type.tag_key, out);
    out += ':';
    append_name(type.tag, out);
  }
  for (const Field& field : type.fields) {
    if (out.back() != '{') out += ',';
    append_name(field.name, out);
    out += ':';
    append_json(source[field], out);
  }
  out += '}';
}

}  // namespace

void append_json(ConstRef source, std::string& out) {
  switch (source.type->kind) {
    case Kind::boolean:
      out += load_integer(source) != 0 ? "true" : "false";
      break;
    case Kind::integer:
      append_digits(load_integer(source), out);
      break;
    case Kind::real:
      append_real(source, out);
      break;
    case Kind::enumeration:
      append_name(source.type->names.at(static_cast<std::size_t>(load_integer(source))), out);
      break;
    case Kind::optional:
      source.shape() == 0 ? void(out += "null") : append_json(source.element(0), out);
      break;
    case Kind::list:
      out += '[';
      for (std::size_t i = 0, count = source.shape(); i < count; ++i) {
        if (i > 0) out += ',';
        append_json(source.element(i), out);
      }
      out += ']';
      break;
    case Kind::record:
      append_record(source, out);
      break;
    case Kind::variant:
      append_json(source.alternative(), out);
      break;
    case Kind::text:
    case Kind::any:
      out += to_json(to_value(source));
      break;
  }
}

}  // namespace holmgang

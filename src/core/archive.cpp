#include "holmgang/core/archive.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>
#include <cmath>

#include "core/binary.hpp"
#include "core/ranges.hpp"
#include "core/scalars.hpp"
#include "holmgang/core/error.hpp"

namespace holmgang {
namespace {

std::size_t index_among(const std::vector<std::string>& names, const std::string& name, const char* what) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) throw InputError(unknown_name(what, name, names));
  return static_cast<std::size_t>(found - names.begin());
}

std::int64_t whole_number(const Value& value) {
  if (const auto* whole = value.get<std::int64_t>()) return *whole;
  const double number = value.number();
  if (number != std::floor(number)) throw InputError("expected a whole number");
  if (std::abs(number) > 0x1p53) throw InputError("the number is out of range");
  return static_cast<std::int64_t>(number);
}

void read_record(const Value& value, Ref target, UnknownKeys unknown) {
  const Type& type = *target.type;
  for (const Value::Member& member : value.object()) {
    const std::string& key = member.key;
    if (!type.tag_key.empty() && key == type.tag_key) continue;
    const auto field = std::ranges::find(type.fields, key, &Field::name);
    if (field == type.fields.end()) {
      if (unknown == UnknownKeys::skip) continue;
      std::vector<std::string> names;
      names.reserve(type.fields.size());
      for (const Field& known : type.fields) names.push_back(known.name);
      throw InputError(unknown_name("key", key, names));
    }
    with_place(key, [&] { from_value(member.value, target[*field], unknown); });
  }
  for (const Field& field : type.fields) {
    if (field.is_required && value.find(field.name) == nullptr) {
      throw InputError("'" + field.name + "' is missing");
    }
  }
}

void read_variant(const Value& value, Ref target, UnknownKeys unknown) {
  const Type& type = *target.type;
  std::vector<std::string> tags;
  tags.reserve(type.members.size());
  for (const Type* alternative : type.members) tags.push_back(alternative->tag);
  const std::string& key = type.members.front()->tag_key;
  type.reshape(target.data, index_among(tags, value[key].text(), ("\"" + key + "\":").c_str()));
  read_record(value, target.alternative(), unknown);
}

std::optional<std::string> invalid_number(ConstRef source, double number, const Limits& limits) {
  if (!std::isfinite(number)) return "must be a finite number";
  // A float is judged against the limits as floats, or 0.1 would fall outside a range that ends at 0.1.
  const bool narrow = source.type->kind == Kind::real && source.type->size == sizeof(float);
  const double low = narrow ? static_cast<float>(limits.low) : limits.low;
  const double high = narrow ? static_cast<float>(limits.high) : limits.high;
  if (number >= low && number <= high) return std::nullopt;
  return fmt::format("must be from {} to {}, not {}", limits.low, limits.high, to_json(to_value(source)));
}

bool has_range(const Limits& limits) { return std::isfinite(limits.low) || std::isfinite(limits.high); }

/// What a real number must be where no range is declared.
enum class Unranged : std::uint8_t { finite, anything };

std::optional<std::string> find_invalid(ConstRef source, const Limits& limits, Unranged unranged) {
  const Type& type = *source.type;
  switch (type.kind) {
    case Kind::integer:
      return invalid_number(source, static_cast<double>(load_integer(source)), limits);
    case Kind::real:
      if (unranged == Unranged::anything && !has_range(limits)) break;
      return invalid_number(source, load_real(source), limits);
    case Kind::enumeration:
      if (static_cast<std::size_t>(load_integer(source)) >= type.names.size())
        return "is not one of its choices";
      break;
    case Kind::list:
    case Kind::optional:
      if (source.shape() > limits.items) {
        return fmt::format("may hold {} items, not {}", limits.items, source.shape());
      }
      for (std::size_t i = 0; i < source.shape(); ++i) {
        if (auto fault = find_invalid(source.element(i), limits, unranged)) return fault;
      }
      break;
    case Kind::record:
      for (const Field& field : type.fields) {
        const Limits& range = has_range(field.limits) ? field.limits : limits;
        if (auto fault = find_invalid(source[field], {range.low, range.high, field.limits.items}, unranged)) {
          return field.name + " " + *fault;
        }
      }
      break;
    case Kind::variant:
      return find_invalid(source.alternative(), limits, unranged);
    case Kind::boolean:
    case Kind::text:
    case Kind::any:
      break;
  }
  return std::nullopt;
}

}  // namespace

Value to_value(ConstRef source) {
  const Type& type = *source.type;
  switch (type.kind) {
    case Kind::boolean:
      return load_integer(source) != 0;
    case Kind::integer:
      return load_integer(source);
    case Kind::real:
      return type.size == sizeof(float) ? Value(load_as<float>(source)) : Value(load_real(source));
    case Kind::text:
      return *static_cast<const std::string*>(source.data);
    case Kind::enumeration:
      return type.names.at(static_cast<std::size_t>(load_integer(source)));
    case Kind::optional:
      return source.shape() == 0 ? Value() : to_value(source.element(0));
    case Kind::variant:
      return to_value(source.alternative());
    case Kind::list: {
      Value::List items(source.shape());
      for (std::size_t i = 0; i < items.size(); ++i) items[i] = to_value(source.element(i));
      return items;
    }
    case Kind::record: {
      Value::Object members;
      members.reserve(type.fields.size() + 1);
      if (!type.tag.empty()) members.push_back({type.tag_key, type.tag});
      for (const Field& field : type.fields) members.push_back({field.name, to_value(source[field])});
      return members;
    }
    case Kind::any:
      break;
  }
  return *static_cast<const Value*>(source.data);
}

void from_value(const Value& value, Ref target, UnknownKeys unknown) {
  const Type& type = *target.type;
  const auto store = [&](auto number) {
    if (!store_integer(target, static_cast<std::int64_t>(number)))
      throw InputError("the number is out of range");
  };
  switch (type.kind) {
    case Kind::boolean:
      if (value.get<bool>() == nullptr) throw InputError("expected true or false");
      store(*value.get<bool>());
      break;
    case Kind::integer:
      store(whole_number(value));
      break;
    case Kind::real:
      store_real(target, value.number());
      break;
    case Kind::text:
      *static_cast<std::string*>(target.data) = value.text();
      break;
    case Kind::enumeration:
      store(index_among(type.names, value.text(), "choice"));
      break;
    case Kind::optional:
      type.reshape(target.data, value.is_null() ? 0 : 1);
      if (!value.is_null()) from_value(value, target.element(0), unknown);
      break;
    case Kind::list:
      type.reshape(target.data, value.list().size());
      for (std::size_t i = 0; i < value.list().size(); ++i)
        from_value(value.list()[i], target.element(i), unknown);
      break;
    case Kind::record:
      read_record(value, target, unknown);
      break;
    case Kind::variant:
      read_variant(value, target, unknown);
      break;
    case Kind::any:
      *static_cast<Value*>(target.data) = value;
      break;
  }
}

std::optional<std::string> find_invalid(ConstRef source) {
  return find_invalid(source, {}, Unranged::finite);
}

std::optional<std::string> find_out_of_range(ConstRef source) {
  return find_invalid(source, {}, Unranged::anything);
}

std::uint64_t hash_of(ConstRef source) {
  std::string bytes;
  encode_for_hash(source, bytes);
  return XXH3_64bits(bytes.data(), bytes.size());
}

std::string hash_text(std::uint64_t hash) { return fmt::format("{:016x}", hash); }

}  // namespace holmgang

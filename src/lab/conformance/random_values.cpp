#include "lab/conformance/random_values.hpp"

#include <algorithm>
#include <cmath>

namespace holmgang::conformance {
namespace {

const auto& one_of(const auto& choices, Random& random) {
  return choices[random.below(static_cast<int>(choices.size()))];
}

/// Now and then exactly on a limit.
double number_within(const Limits& limits, double span, Random& random) {
  if (std::isfinite(limits.low) && random.chance(0.05F))
    return random.chance(0.5F) ? limits.low : limits.high;
  const double low = std::clamp(0.0, limits.low, limits.high);
  return low + random.uniform() * std::min(span, limits.high - low);
}

Value plausible_record(const Type& type, Random& random, const Limits& outer) {
  Value record = Value::Object{};
  if (!type.tag.empty()) record.set(type.tag_key, type.tag);
  for (const Field& field : type.fields) {
    const Limits& range = std::isfinite(field.limits.low) ? field.limits : outer;
    record.set(field.name, plausible(*field.type, random, {range.low, range.high, field.limits.items}));
  }
  return record;
}

Value absurd(Random& random) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  static const Value::List choices{
      std::nan(""), infinity, -infinity, 1e300,    3e38,    -3e38,           1e-44,
      -0.0,         0.5,      -1,        99,       100'000, INT32_MAX,       INT32_MIN,
      INT64_MIN,    true,     "",        "nobody", Value(), Value::Object{}, Value(Value::List(1000, 0))};
  return one_of(choices, random);
}

}  // namespace

Value plausible(const Type& type, Random& random, const Limits& limits) {
  switch (type.kind) {
    case Kind::boolean:
      return random.chance(0.5F);
    case Kind::integer:
      return std::round(number_within(limits, random.chance(0.8F) ? 10 : 100, random));
    case Kind::real:
      return number_within(limits, 100, random);
    case Kind::text:
      return "word";
    case Kind::enumeration:
      return one_of(type.names, random);
    case Kind::optional:
      return random.chance(0.5F) ? Value() : plausible(*type.members.front(), random, limits);
    case Kind::list: {
      Value::List items(std::min<std::size_t>(random.below(3), limits.items));
      for (Value& item : items) item = plausible(*type.members.front(), random, limits);
      return items;
    }
    case Kind::variant:
      return plausible(*one_of(type.members, random), random, limits);
    case Kind::record:
      return plausible_record(type, random, limits);
    case Kind::any:
      break;
  }
  return {};
}

Value spoiled(const Value& value, Random& random) {
  if (random.chance(0.05F)) return absurd(random);
  if (const auto* items = value.get<Value::List>(); items != nullptr && !items->empty()) {
    Value::List changed = *items;
    changed.back() = spoiled(changed.back(), random);
    return changed;
  }
  if (const auto* members = value.get<Value::Object>(); members != nullptr && !members->empty()) {
    Value::Object changed = *members;
    const auto member = changed.begin() + random.below(static_cast<int>(changed.size()));
    if (random.chance(0.1F)) {
      changed.erase(member);
    } else {
      member->value = spoiled(member->value, random);
    }
    return changed;
  }
  return absurd(random);
}

std::vector<Value> with_each_number(const Value& value, double replacement) {
  std::vector<Value> copies;
  if (value.is_number()) {
    copies.emplace_back(replacement);
  } else if (const auto* items = value.get<Value::List>()) {
    for (std::size_t i = 0; i < items->size(); ++i) {
      for (const Value& item : with_each_number((*items)[i], replacement)) {
        Value::List changed = *items;
        changed[i] = item;
        copies.emplace_back(changed);
      }
    }
  } else if (const auto* members = value.get<Value::Object>()) {
    for (const auto& [key, member] : *members) {
      for (const Value& changed : with_each_number(member, replacement))
        copies.emplace_back(value).set(key, changed);
    }
  }
  return copies;
}

}  // namespace holmgang::conformance

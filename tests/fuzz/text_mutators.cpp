#include <array>

#include "holmgang/core/error.hpp"
#include "holmgang/core/value.hpp"
#include "mutators.hpp"

namespace holmgang::fuzz {
namespace {

constexpr std::array awkward_numerals{
    "0",     "-0.0",  "1",     "-1",     "2",     "3",          "0.5",         "0.1",
    "0.001", "7",     "20",    "39.99",  "90",    "100",        "-360",        "1000",
    "8192",  "1e4",   "-1e4",  "65536",  "1e9",   "3e38",       "-3e38",       "1e39",
    "1e-9",  "1e-44", "1e308", "1e-320", "1e999", "2147483647", "-2147483648", "9007199254740993"};

Value other_value(const Value& old, Mutation& mutation) {
  if (old.is_number() && mutation.random.chance(0.4F)) return old.number() + mutation.random.below(9) - 4;
  if (old.is_number() && mutation.random.chance(0.9F)) return parse_json(mutation.one_of(awkward_numerals));
  if (old.get<bool>() != nullptr && mutation.random.chance(0.9F)) return !*old.get<bool>();
  if (old.get<std::string>() != nullptr && mutation.random.chance(0.8F)) {
    std::string text = old.text();
    mutation.apply_to_bytes(text);
    return text;
  }
  return mutation.one_of(Value::List{Value(), true, 1, "", Value::List{}, Value::Object{}, Value::List{old}});
}

/// Drops a part, repeats one, or changes it.
template <class Part>
std::vector<Part> with_one_changed(std::vector<Part> parts, Mutation& mutation, const auto& change) {
  const auto chosen = parts.begin() + mutation.random.below(static_cast<int>(parts.size()));
  if (mutation.random.chance(0.05F)) {
    parts.erase(chosen);
  } else if (mutation.random.chance(0.05F)) {
    parts.insert(parts.end(), 1 + mutation.random.below(8), Part(*chosen));
  } else {
    change(*chosen);
  }
  return parts;
}

Value mutated(const Value& value, Mutation& mutation) {
  const bool goes_deeper = mutation.random.chance(0.97F);
  if (const auto* items = value.get<Value::List>(); goes_deeper && items != nullptr && !items->empty())
    return with_one_changed(*items, mutation, [&](Value& item) { item = mutated(item, mutation); });
  if (const auto* members = value.get<Value::Object>();
      goes_deeper && members != nullptr && !members->empty()) {
    return with_one_changed(*members, mutation,
                            [&](Value::Member& member) { member.value = mutated(member.value, mutation); });
  }
  return other_value(value, mutation);
}

}  // namespace

void mutate_json(std::string& text, Mutation& mutation) {
  if (mutation.random.chance(0.1F)) return mutation.apply_to_bytes(text);
  try {
    text = to_json(mutated(parse_json(text), mutation));
  } catch (const InputError&) {
    mutate_text(text, mutation);
  }
}

void mutate_text(std::string& text, Mutation& mutation) {
  const std::size_t at = mutation.random.below(static_cast<int>(text.size()) + 1);
  const std::size_t numeral = text.find_first_of("0123456789", at);
  if (numeral != std::string::npos && mutation.random.chance(0.25F)) {
    text.replace(numeral, text.find_first_not_of("0123456789.e", numeral) - numeral,
                 mutation.one_of(awkward_numerals));
  } else if (mutation.random.chance(0.1F)) {
    const std::size_t begin = text.rfind('\n', at) + 1;
    const std::string line = text.substr(begin, text.find('\n', begin) + 1 - begin);
    text.replace(begin, line.size(), mutation.random.chance(0.5F) ? line + line : "");
  } else {
    mutation.apply_to_bytes(text);
  }
}

}  // namespace holmgang::fuzz

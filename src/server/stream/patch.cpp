#include "server/stream/patch.hpp"

#include <algorithm>

namespace holmgang::server {
namespace {

std::optional<Value> patch_between(const Value& before, const Value& after) {
  Value::Object changes;
  const auto compare = [&](const auto& key_of, const Value& old_part, const Value& new_part) {
    if (std::optional<Value> patch = patch_between(old_part, new_part))
      changes.push_back({key_of(), std::move(*patch)});
  };
  const auto* old_items = before.get<Value::List>();
  const auto* items = after.get<Value::List>();
  const auto* old_members = before.get<Value::Object>();
  const auto* members = after.get<Value::Object>();
  if (old_items != nullptr && items != nullptr && old_items->size() == items->size()) {
    for (std::size_t i = 0; i < items->size(); ++i)
      compare([&] { return std::to_string(i); }, (*old_items)[i], (*items)[i]);
  } else if (old_members != nullptr && members != nullptr &&
             std::ranges::equal(*old_members, *members, {}, &Value::Member::key, &Value::Member::key)) {
    for (std::size_t i = 0; i < members->size(); ++i)
      compare([&] { return (*members)[i].key; }, (*old_members)[i].value, (*members)[i].value);
  } else if (members != nullptr) {
    return Value::Object{{"=", after}};
  } else if (before != after) {
    return after;
  }
  if (changes.empty()) return std::nullopt;
  return changes;
}

}  // namespace

std::optional<Value> Patcher::next(const Value& value) {
  std::optional<Value> patch = patch_between(last_, value);
  if (patch) last_ = value;
  return patch;
}

}  // namespace holmgang::server

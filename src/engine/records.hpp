#pragma once

#include "holmgang/core/value.hpp"

namespace holmgang {

/// `head` followed by the members of `body` that it lacks.
inline Value joined(Value head, const Value& body) {
  for (const auto& [key, value] : body.object()) {
    if (head.find(key) == nullptr) head.set(key, value);
  }
  return head;
}

/// Gives a tick's events the one shape in which they are handed out. A replay's file stores no times.
inline Value with_time(const Value& events, double time) {
  Value::List timed;
  for (const Value& event : events.list())
    timed.push_back(joined(Value::Object{{"type", event["type"]}, {"time", time}}, event));
  return timed;
}

}  // namespace holmgang

#pragma once

#include <optional>

#include "holmgang/core/value.hpp"

namespace holmgang::server {

/// Sends a series of similar values as their changes; web/README.md has the format.
class Patcher {
 public:
  /// None if nothing has changed.
  std::optional<Value> next(const Value& value);

 private:
  Value last_;
};

}  // namespace holmgang::server

#pragma once

#include "holmgang/core/fields.hpp"
#include "holmgang/core/random.hpp"

namespace holmgang::conformance {

/// A value of the type within its fields' limits. Numbers stay small, to name real seats and places.
Value plausible(const Type& type, Random& random, const Limits& limits = {});

/// The value with one part, at any depth, dropped or replaced by something absurd.
Value spoiled(const Value& value, Random& random);

/// A copy of the value for each number in it, with that number replaced.
std::vector<Value> with_each_number(const Value& value, double replacement);

}  // namespace holmgang::conformance

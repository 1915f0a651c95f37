#pragma once

#include "holmgang/core/fields.hpp"

namespace holmgang {

/// A value of that type as it was before the type grew: without the `added` fields that have their defaults.
/// Use it for whatever must recognise the same settings in a later release.
Value without_additions(const Value& value, const Type& type);

}  // namespace holmgang

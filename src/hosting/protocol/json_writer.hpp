#pragma once

#include <string>

#include "holmgang/core/fields.hpp"

namespace holmgang {

/// Appends JSON that reads back as `to_value(source)`, without building that value. For the hot path of
/// observations.
void append_json(ConstRef source, std::string& out);

}  // namespace holmgang

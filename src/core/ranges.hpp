#pragma once

#include <optional>
#include <string>

#include "holmgang/core/fields.hpp"

namespace holmgang {

/// As `find_invalid`, but a number with no declared range may be anything, as an infinity in an agent's
/// memory may well be meant.
std::optional<std::string> find_out_of_range(ConstRef source);

}  // namespace holmgang

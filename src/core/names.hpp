#pragma once

#include <string_view>

namespace holmgang {

/// Throws InputError if nothing of the name would be seen, or if it hides a character by which it could pass
/// for another name. The joiners and marks of direction that scripts and emoji need are allowed.
void check_visible_name(std::string_view name);

}  // namespace holmgang

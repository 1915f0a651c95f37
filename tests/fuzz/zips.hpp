#pragma once

#include <string>
#include <string_view>

namespace holmgang::fuzz {

inline constexpr std::string_view member_end = "\n--\n";

std::string little_endian(std::size_t number, int bytes);

/// Each member is a line with its name, its content, and `member_end`.
std::string zip_of(std::string_view members);

}  // namespace holmgang::fuzz

#pragma once

#include <string>
#include <string_view>

namespace holmgang::league {

/// BLAKE2b-256, in hexadecimal. Stored ones depend on it, so it may never change.
std::string digest_of(std::string_view bytes);
/// Its start, for what only the teacher chooses.
std::string short_digest_of(std::string_view bytes);

/// 160 random bits, in hexadecimal, which no mail program cuts off a link.
std::string new_token();

}  // namespace holmgang::league

#pragma once

#include <string>
#include <string_view>

// The parts of `decode_text`, for formats that have encodings of their own.
namespace holmgang {

bool is_utf8(std::string_view bytes);

/// `encoding` is a name of iconv's. Throws InputError if the bytes are not in it.
std::string to_utf8(std::string_view bytes, const char* encoding);

}  // namespace holmgang

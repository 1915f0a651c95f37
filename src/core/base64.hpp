#pragma once

#include <string>
#include <string_view>

namespace holmgang {

std::string base64(std::string_view bytes);

}  // namespace holmgang

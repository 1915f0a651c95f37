#pragma once

#include <string>
#include <vector>

#include "core/base64.hpp"

namespace holmgang::server {

using holmgang::base64;
std::string base64(const std::vector<float>& numbers);
std::string gzip(std::string_view bytes);

}  // namespace holmgang::server

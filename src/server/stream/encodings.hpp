#pragma once

#include <string>
#include <vector>

namespace holmgang::server {

std::string base64(std::string_view bytes);
std::string base64(const std::vector<float>& numbers);
std::string gzip(std::string_view bytes);

}  // namespace holmgang::server

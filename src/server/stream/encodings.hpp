#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/base64.hpp"
#include "engine/replay/spool.hpp"

namespace holmgang::server {

using holmgang::base64;
std::string base64(const std::vector<float>& numbers);

/// Gives `sink` all that `write` writes, gzipped. Each piece but the last is a multiple of three bytes.
void gzip(const std::function<void(const ByteSink&)>& write, const ByteSink& sink);
/// The same in base64.
void gzip_in_base64(const std::function<void(const ByteSink&)>& write, const ByteSink& sink);

}  // namespace holmgang::server

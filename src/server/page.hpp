#pragma once

#include <string>

#include "engine/replay/spool.hpp"
#include "holmgang/engine/replay.hpp"

namespace holmgang::server {

/// The browser app, as one file. While working on it, HOLMGANG_PAGE names a file to take in place of the
/// built-in one.
std::string app_page();
/// The same with a replay inside, to be opened anywhere without a server.
void write_page(const Replay& replay, const ByteSink& sink);

}  // namespace holmgang::server

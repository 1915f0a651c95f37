#pragma once

#include <string>

#include "engine/replay/spool.hpp"
#include "holmgang/engine/registry.hpp"
#include "holmgang/engine/replay.hpp"
#include "server/stream/disclosure.hpp"

namespace holmgang::server {

/// The browser app as one file, with every game's view. HOLMGANG_PAGE names a page to take in place of the
/// built-in one.
std::string app_page(const Registry& registry);
/// The same with one game's view.
std::string app_page(const GameEntry& game);
/// The same with a replay inside, and only its game's view, to be opened anywhere without a server.
void write_page(const Registry& registry, const Replay& replay, const Disclosure& disclosure,
                const ByteSink& sink);

}  // namespace holmgang::server

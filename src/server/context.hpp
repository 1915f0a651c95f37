#pragma once

#include "holmgang/hosting.hpp"
#include "server/library.hpp"
#include "server/progress.hpp"

namespace holmgang::server {

/// What the routes and matches of one server share.
struct Context {
  const Registry& registry;
  Library& library;
  Progress progress;
  std::function<MatchHooks()> hooks_for_match;  ///< Called from each match's thread. Their `on_log` is used.
  std::function<void(const std::string&)> announce;  ///< Tells whoever runs the server.
};

}  // namespace holmgang::server

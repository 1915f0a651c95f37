#pragma once

#include "holmgang/engine/registry.hpp"

namespace holmgang::server {

/// What the default view and controls are made from: `{summary, actions, queries, units}`. The keys of
/// `units` are paths, such as `frame.players.speed` and `event.hit.distance`.
Value declarations_of(const GameEntry& game);

}  // namespace holmgang::server

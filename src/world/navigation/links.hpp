#pragma once

#include <functional>
#include <span>

#include "holmgang/world/navmesh.hpp"

namespace holmgang {

/// The shortest way that strings together links and walks, or `walk` itself if none is shorter.
///
/// Detour has links of its own, but it costs a way by the middles of polygon edges, and so both misses short
/// cuts and takes long ones. This compares the true lengths, and asks for a walk only where it could help.
Path shortened_by_links(Path walk, Vec2 from, Vec2 to, std::span<const Link> links,
                        const std::function<Path(Vec2, Vec2)>& walk_between);

}  // namespace holmgang

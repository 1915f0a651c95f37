#pragma once

#include <Recast.h>

namespace holmgang {

/// Merges a mesh of triangles into convex polygons for Detour, by dropping edges from the longest down
/// (Hertel and Mehlhorn). Recast's own merging compares all pairs of polygons again after each edge, and
/// stops at the border of a region.
void merge_triangles(rcPolyMesh& mesh);

}  // namespace holmgang

#pragma once

#include "holmgang/engine/registry.hpp"
#include "world/fractal/chunk.hpp"

// Endless terrain as the browser draws it; web/README.md has the formats.
namespace holmgang::server {

Value grid_message(int step);
Value chunk_message(const Landscape& landscape, ChunkDetail chunk);

/// From a request's `generator`, `seed` and `settings`.
Landscape landscape_in(const Registry& registry, const Value& request);
/// Its `x` and `z`, in whole metres. Each is 0 if it is not given.
std::array<std::int64_t, 2> place_in(const Value& request);

/// The reply to `POST /api/chunks`.
Value studio_chunks(const Registry& registry, const Value& request);

}  // namespace holmgang::server

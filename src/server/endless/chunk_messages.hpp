#pragma once

#include "holmgang/app/messages.hpp"
#include "world/fractal/chunk.hpp"

// Endless terrain as the browser draws it; web/README.md has the formats.
namespace holmgang::server {

Value grid_message(int step);
Value chunk_message(const Landscape& landscape, ChunkDetail chunk);

/// The reply to `POST /api/chunks`.
Value studio_chunks(const Registry& registry, const Value& request);

}  // namespace holmgang::server

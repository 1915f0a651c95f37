#pragma once

#include "holmgang/engine/registry.hpp"

namespace holmgang::lab {

/// A node's side of a run on Ray. It reads a WorkerSetup from stdin, then `{"piece": Piece}` or
/// `{"abandon_through": NUMBER}` on each line, and answers every piece on stdout. When stdin ends, so does
/// the process, at once and with all its agents.
[[noreturn]] void serve_as_worker(const Registry& registry, int threads);

}  // namespace holmgang::lab

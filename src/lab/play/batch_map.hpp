#pragma once

#include "lab/play/batch.hpp"

namespace holmgang::lab {

/// A map that the game accepts, with what it builds from it.
struct BatchMap {
  SharedMap map;
  std::optional<Seed> asked_seed;  ///< None for a test map, whose seed is no match's.
  Seed seed = 0;  ///< Its generator's. It is another if the game refused the map that was asked for.

  /// A match that has its map's seed keeps it that way, so that `holmgang match` can play it again.
  Seed seed_for(const Fixture& fixture) const { return fixture.seed == asked_seed ? seed : fixture.seed; }
};

/// Makes the maps of a run, from any number of threads.
class MapSource {
 public:
  /// Both must outlive this. Throws InputError for a map file that cannot be read.
  MapSource(const Registry& registry, const Conditions& conditions);

  /// A generated map that is refused is replaced, the same way every time. Throws InputError for a map file
  /// that is refused, or if the replacements are too.
  BatchMap map_for(const Batch& batch) const;

 private:
  const Registry& registry_;
  const Conditions& conditions_;
  SharedMap map_file_;  ///< Null if maps are generated.
};

}  // namespace holmgang::lab

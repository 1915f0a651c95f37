#pragma once

#include <deque>
#include <mutex>
#include <string>
#include <vector>

#include "holmgang/hosting.hpp"
#include "hosting/task_maps.hpp"

namespace holmgang {

/// The generated map at this index of the named pool. It is made anew unless this process still holds it. The
/// seeds of a task's pools are fixed. Any other is a hash of the name and the index, so pools of other names,
/// tournaments and `--seed` play on other maps. A map on which the spec's match cannot start gives way to
/// another. Throws InputError if several in a row are like that.
SeededMap first_playable_map(const Registry& registry, MatchSpec spec, std::string_view pool, int index);

/// The maps that episodes are played on. Threads may share a pool.
class MapPool {
 public:
  explicit MapPool(const std::vector<SharedMap>& maps);
  /// The spec's map file, or `size` maps from `first_playable_map`, each made when it is first asked for.
  /// Throws InputError for a bad file or setting.
  MapPool(const Registry& registry, MatchSpec spec, std::string name, int size);

  int size() const { return static_cast<int>(places_.size()); }
  /// Throws InputError as `first_playable_map` does.
  SharedMap at(int index);

 private:
  struct Place {
    std::mutex making;
    SharedMap map;
  };

  const Registry* registry_ = nullptr;
  MatchSpec spec_;
  std::string name_;
  std::deque<Place> places_;
};

}  // namespace holmgang

#pragma once

#include <deque>
#include <mutex>
#include <string>
#include <vector>

#include "holmgang/hosting.hpp"

namespace holmgang {

/// The maps that episodes are played on. Threads may share a pool.
class MapPool {
 public:
  explicit MapPool(const std::vector<SharedMap>& maps);
  /// The spec's map file, or `size` maps from its generator. Each is made when it is first asked for, unless
  /// another pool of this process holds it. Its seed is a hash of `name` and its index, so pools of other
  /// names, tournaments and `--seed` play on other maps. Throws InputError for a bad file or setting.
  MapPool(const Registry& registry, MatchSpec spec, std::string name, int size);

  int size() const { return static_cast<int>(places_.size()); }
  /// A generated map on which the spec's match cannot start gives way to another. Throws InputError if
  /// several in a row are like that.
  SharedMap at(int index);

 private:
  struct Place {
    std::mutex making;
    SharedMap map;
  };
  SharedMap first_playable(int index) const;

  const Registry* registry_ = nullptr;
  MatchSpec spec_;
  std::string name_;
  std::deque<Place> places_;
};

}  // namespace holmgang

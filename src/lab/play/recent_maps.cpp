#include "lab/play/recent_maps.hpp"

#include <algorithm>

#include "holmgang/core/archive.hpp"

namespace holmgang::lab {

BatchMap RecentMaps::of(const Batch& site, const FixturePlayer& player) {
  const std::uint64_t key = hash_of(ref_to(site));
  std::unique_lock lock(mutex_);
  if (const auto known = std::ranges::find(entries_, key, &Entry::key); known != entries_.end()) {
    const std::shared_future<BatchMap> map = known->map;
    lock.unlock();
    return map.get();
  }
  std::packaged_task<BatchMap()> build([&] { return player.prepare_map(site); });
  const std::shared_future<BatchMap> map = build.get_future();
  entries_.push_back({key, map});
  if (entries_.size() > most_) entries_.pop_front();
  lock.unlock();
  build();
  return map.get();
}

}  // namespace holmgang::lab

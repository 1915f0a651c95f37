#pragma once

#include <deque>
#include <future>

#include "lab/play/fixture_player.hpp"

namespace holmgang::lab {

/// The maps of the latest batches. Each is built once, however many threads ask for it.
class RecentMaps {
 public:
  explicit RecentMaps(std::size_t most) : most_(most) {}

  BatchMap of(const Batch& site, const FixturePlayer& player);

 private:
  struct Entry {
    std::uint64_t key = 0;
    std::shared_future<BatchMap> map;
  };

  std::size_t most_;
  std::mutex mutex_;
  std::deque<Entry> entries_;
};

}  // namespace holmgang::lab

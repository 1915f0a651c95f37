#pragma once

#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>
#include <set>
#include <thread>

#include "holmgang/app.hpp"
#include "world/fractal/chunk.hpp"

namespace holmgang::server {

/// Worker threads make the chunks, nearest first. They stop when a few are left untaken, so a slow viewer
/// costs no memory.
class ChunkFeed final : public TerrainFeed {
 public:
  /// Gives a chunk's line, on a worker. It must not throw.
  using Maker = std::function<std::string(ChunkDetail)>;

  /// A worker calls `wake` when there is more to take.
  ChunkFeed(double reach, Maker make, std::function<void()> wake);

  void follow(double x, double z) override;
  /// The next chunk, after its grid if that is new, and orders to drop those out of reach. It may be empty.
  std::string take() override;

  /// Chunks that the viewer has, or that are on their way.
  std::size_t held() const;
  /// Whether the viewer has been given all that it should have.
  bool settled() const;

 private:
  void work(const std::stop_token& stop);
  const ChunkDetail* next_to_make() const;

  double reach_;
  Maker make_;
  std::function<void()> wake_;

  mutable std::mutex mutex_;  ///< Never held while a chunk is made or copied.
  std::condition_variable_any has_work_;
  double x_ = 0, z_ = 0;  ///< Where `wanted_` was chosen.
  std::vector<ChunkDetail> wanted_;
  std::set<ChunkPlace> under_way_;  ///< Being made, or in `ready_`.
  std::deque<std::pair<ChunkDetail, std::string>> ready_;
  std::map<ChunkPlace, int> given_;  ///< With their steps.
  std::set<int> grids_given_;
  std::vector<std::jthread> workers_;
};

ChunkFeed::Maker chunk_lines_of(Landscape landscape);

}  // namespace holmgang::server

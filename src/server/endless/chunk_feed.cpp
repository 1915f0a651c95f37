#include "server/endless/chunk_feed.hpp"

#include <algorithm>
#include <cmath>

#include "server/endless/chunk_messages.hpp"

namespace holmgang::server {
namespace {

constexpr int chunk_workers = 2;
constexpr std::size_t most_chunks_under_way = 4;
/// Chunks are chosen anew after this many metres, so that rocking on a boundary does not remake any.
constexpr double metres_between_choices = 12;

}  // namespace

ChunkFeed::Maker chunk_lines_of(Landscape landscape) {
  return [landscape = std::move(landscape)](ChunkDetail chunk) {
    try {
      return line_of(chunk_message(landscape, chunk));
    } catch (const std::exception& error) {
      return error_line(error);
    }
  };
}

ChunkFeed::ChunkFeed(double reach, Maker make, std::function<void()> wake)
    : reach_(reach), make_(std::move(make)), wake_(std::move(wake)) {
  for (int i = 0; i < chunk_workers; ++i)
    workers_.emplace_back([this](const std::stop_token& stop) { work(stop); });
}

void ChunkFeed::follow(double x, double z) {
  const std::scoped_lock lock(mutex_);
  if (!wanted_.empty() && std::hypot(x - x_, z - z_) < metres_between_choices) return;
  x_ = x;
  z_ = z;
  wanted_ = chunks_in_reach(x, z, reach_ + metres_between_choices);
  has_work_.notify_all();
}

const ChunkDetail* ChunkFeed::next_to_make() const {
  if (under_way_.size() >= most_chunks_under_way) return nullptr;
  for (const ChunkDetail& chunk : wanted_) {
    const auto given = given_.find(chunk.place);
    if (!under_way_.contains(chunk.place) && (given == given_.end() || given->second != chunk.step))
      return &chunk;
  }
  return nullptr;
}

void ChunkFeed::work(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (has_work_.wait(lock, stop, [&] { return next_to_make() != nullptr; }) && !stop.stop_requested()) {
    const ChunkDetail chunk = *next_to_make();
    under_way_.insert(chunk.place);
    lock.unlock();
    std::string line = make_(chunk);
    lock.lock();
    ready_.emplace_back(chunk, std::move(line));
    lock.unlock();
    wake_();
    lock.lock();
  }
}

std::string ChunkFeed::take() {
  std::unique_lock lock(mutex_);
  if (ready_.empty()) return "";
  const auto [chunk, line] = std::move(ready_.front());
  ready_.pop_front();
  under_way_.erase(chunk.place);
  given_[chunk.place] = chunk.step;
  const bool lacks_grid = grids_given_.insert(chunk.step).second;
  std::string drops;
  for (auto given = given_.begin(); given != given_.end();) {
    const ChunkPlace place = given->first;
    if (std::ranges::find(wanted_, place, &ChunkDetail::place) != wanted_.end()) {
      ++given;
      continue;
    }
    drops += line_of(Value::Object{{"type", "drop"}, {"x", place.x}, {"z", place.z}});
    given = given_.erase(given);
  }
  has_work_.notify_all();
  lock.unlock();
  return (lacks_grid ? line_of(grid_message(chunk.step)) : "") + line + drops;
}

std::size_t ChunkFeed::held() const {
  const std::scoped_lock lock(mutex_);
  return given_.size() + under_way_.size();
}

bool ChunkFeed::settled() const {
  const std::scoped_lock lock(mutex_);
  return under_way_.empty() && next_to_make() == nullptr;
}

}  // namespace holmgang::server

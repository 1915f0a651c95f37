#pragma once

#include "holmgang/engine/registry.hpp"
#include "server/endless/chunk_feed.hpp"
#include "server/endless/free_drive.hpp"
#include "server/http/exchange.hpp"

namespace holmgang::server {

/// Free driving for one viewer. It has no clock: one thread calls `tick`, while another may use it as a
/// channel.
class Training final : public Channel {
 public:
  Training(FreeDrive drive, double reach, ChunkFeed::Maker make, const std::function<void()>& wake);

  int ticks_per_second() const { return drive_.ticks_per_second(); }
  void tick();
  const ChunkFeed& feed() const { return feed_; }

  /// Only the latest ride is kept, and it goes before any chunk.
  std::string next() override;
  void receive(std::string_view text) override;

 private:
  FreeDrive drive_;
  std::function<void()> wake_;
  std::mutex mutex_;
  Steering steering_;
  std::string ride_line_;
  ChunkFeed feed_;
};

/// For a request as in web/README.md. Throws InputError for a bad one.
std::unique_ptr<Training> training_for(const Registry& registry, const Value& request,
                                       const std::function<void()>& wake);

/// Ticks it in real time, and keeps `place`, for as long as the result lives.
std::unique_ptr<Channel> run_in_real_time(std::unique_ptr<Training> training,
                                          std::shared_ptr<const void> place);

}  // namespace holmgang::server

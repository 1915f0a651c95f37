#pragma once

#include <mutex>
#include <thread>

#include "app/free_drive.hpp"
#include "holmgang/app.hpp"

namespace holmgang::tanks::app {

/// Free driving for one viewer. One thread calls `tick`, while another may use it as a channel.
class Training final : public Channel {
 public:
  Training(FreeDrive drive, std::unique_ptr<TerrainFeed> feed, std::function<void()> wake)
      : drive_(std::move(drive)), feed_(std::move(feed)), wake_(std::move(wake)) {}

  void tick();
  /// Ticks on a thread of its own, and keeps `place`, until it is destroyed.
  void run_in_real_time(std::shared_ptr<const void> place);

  /// Only the latest ride is kept, and it goes before any chunk.
  std::string next() override;
  void receive(std::string_view text) override;

 private:
  FreeDrive drive_;
  std::unique_ptr<TerrainFeed> feed_;
  std::function<void()> wake_;
  std::mutex mutex_;
  Controls controls_;
  std::string ride_line_;
  std::jthread ticker_;
};

/// Throws InputError for a bad request.
std::unique_ptr<Training> training_for(const AppHost& host, const Value& request,
                                       const std::function<void()>& wake);

}  // namespace holmgang::tanks::app

#pragma once

#include "holmgang/engine/replay.hpp"

namespace holmgang::server {

/// Records the start of a match that may have no end. A match that is already under way is not recorded.
class BoundedRecorder {
 public:
  BoundedRecorder(Match& match, int most_ticks) : match_(match), most_ticks_(most_ticks) {
    if (match.tick() == 0) recorder_.emplace(match);
  }

  /// Call it after each step.
  void record() {
    if (!recorder_) return;
    recorder_->record();
    if (match_.tick() < most_ticks_) return;
    sealed_ = recorder_->bytes();
    recorder_.reset();
  }

  /// The content of a `.hreplay` file, or nothing if no tick was recorded.
  std::string bytes() const { return recorder_ && match_.tick() > 0 ? recorder_->bytes() : sealed_; }

 private:
  Match& match_;
  int most_ticks_;
  std::optional<Recorder> recorder_;
  std::string sealed_;
};

}  // namespace holmgang::server

#pragma once

#include <chrono>

#include "server/context.hpp"

namespace holmgang::server {

/// Writes a live match's replay: at its end, and at checkpoints before that, which outlast a killed server.
/// Until the end the library withholds the file, since it shows what people may not see.
class ReplayKeeper {
 public:
  /// With no `file`, it gets a new name in the library.
  ReplayKeeper(const Context& context, std::string game, std::filesystem::path file);
  ReplayKeeper(const ReplayKeeper&) = delete;
  ReplayKeeper& operator=(const ReplayKeeper&) = delete;
  ~ReplayKeeper() { release(); }

  /// Every 30 s, or more seldom once writing would take over a hundredth of the time.
  bool checkpoint_due() const { return Clock::now() >= next_checkpoint_; }
  /// Whether it was written. The first failure is announced.
  bool checkpoint(const Recorder& recorder);
  /// Returns its name in the library. If it cannot be written, this tries the temporary folder, and throws
  /// with a message for the user that says so.
  std::string finish(const Recorder& recorder);
  /// The command that opens what has been written.
  std::string command() const;

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::seconds checkpoint_period{30};

  void write(const Recorder& recorder);
  void release() { context_.library.release(file_); }

  const Context& context_;
  std::string game_;
  std::filesystem::path file_;
  bool in_library_ = file_.empty();
  bool has_failed_ = false;
  Clock::time_point next_checkpoint_ = Clock::now() + checkpoint_period;
};

}  // namespace holmgang::server

#pragma once

#include <unistd.h>

#include <optional>
#include <string>
#include <vector>

#include "hosting/process/descriptor.hpp"

namespace holmgang {

/// Exactly what to start.
struct Launch {
  std::vector<std::string> command;  ///< The first word is a path.
  std::vector<std::string> environment;
  std::string folder = ".";
  std::string attachment;  ///< Up to 4 kB for the program to read from descriptor 3.
  /// The command runs the real program, and exits with 128 + n if that is killed by signal n.
  bool is_wrapper = false;
  std::string
      snapshot_root;      ///< Logs leave this out of paths, and so name the user's files instead of copies.
  double most_sleep = 0;  ///< As in a Snapshot.
};

/// A running program, with pipes that never block. Destroying it kills the program and all its descendants.
class ChildProcess {
 public:
  enum class Stream : std::uint8_t { output, errors };

  /// Throws std::system_error if the machine is short of something. A program that cannot be run exits with
  /// 127.
  explicit ChildProcess(const Launch& launch);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess() { kill(); }

  /// Writes as much as fits, and returns how much that was.
  std::size_t write(std::string_view bytes);
  void close_input() { input_ = {}; }
  /// Appends what is there, up to 64 kB. False if that was nothing.
  bool read(Stream stream, std::string& into);
  bool has_unread(Stream stream) const;

  /// The wait status, once the program and all its descendants have ended.
  std::optional<int> status();
  /// Returns when they are all gone. What they wrote can still be read. In a fork it does nothing.
  void kill();

  // For `poll`. Each is negative once it is closed.
  int input() const { return input_.number(); }
  int descriptor(Stream stream) const { return (stream == Stream::output ? output_ : errors_).number(); }
  /// Readable when there is a status.
  int lifeline() const { return lifeline_.number(); }

  pid_t supervisor() const { return supervisor_; }
  pid_t program() const { return program_; }

 private:
  Descriptor input_, output_, errors_, lifeline_;
  Descriptor reader_of_input_;  ///< While this is open, writing to a dead program raises no SIGPIPE.
  pid_t owner_ = getpid();
  pid_t supervisor_ = -1;
  pid_t program_ = -1;
  bool is_wrapper_;
  std::optional<int> status_;
};

/// "exited with status 1", or "was killed by SIGSEGV (Segmentation fault)".
std::string describe_status(int wait_status);

}  // namespace holmgang

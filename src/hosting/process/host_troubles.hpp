#pragma once

#include <chrono>
#include <cstddef>
#include <string>

// What the machine may do to a program, which is not the program's fault.
namespace holmgang {

/// A shutdown signals every process, and may reach an agent before the engine. So a crash is kept back for
/// this long, in case the engine is about to go down too.
inline constexpr std::chrono::seconds shutdown_grace{1};

/// Whether a program was ended by a signal that people and schedulers send to stop one.
bool was_told_to_stop(int wait_status);

/// Make one before a program starts.
class HostWatch {
 public:
  HostWatch();
  /// Throws std::runtime_error if the program died of the machine's lack of memory. That takes the
  /// kernel's word: a program chooses its own log and status, and must not be able to stop a run.
  void check_death(int wait_status) const;

 private:
  long out_of_memory_kills_;
};

/// The shell's limits that a program may die of, such as "ulimit -v of 1024 MiB". Empty if there are none.
std::string inherited_limits();

/// Lets this process open as many files as the system allows it.
void raise_descriptor_limit();

/// Sets aside the descriptors for some programs, and waits while other threads hold too many.
class DescriptorLease {
 public:
  explicit DescriptorLease(std::size_t programs);
  DescriptorLease(const DescriptorLease&) = delete;
  DescriptorLease& operator=(const DescriptorLease&) = delete;
  ~DescriptorLease();

 private:
  std::size_t descriptors_;
};

}  // namespace holmgang

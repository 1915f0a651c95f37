#include "hosting/process/host_troubles.hpp"

#include <sys/resource.h>
#include <sys/wait.h>

#include <algorithm>
#include <condition_variable>
#include <csignal>
#include <fstream>
#include <mutex>
#include <stdexcept>
#include <string>

namespace holmgang {
namespace {

long count_out_of_memory_kills() {
  std::ifstream counters("/proc/vmstat");
  std::string name;
  for (long count = 0; counters >> name >> count;) {
    if (name == "oom_kill") return count;
  }
  return 0;
}

rlim_t soft_limit(decltype(RLIMIT_NOFILE) resource) {
  rlimit limit{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(resource, &limit);
  return limit.rlim_cur;
}

struct LeasedDescriptors {
  std::mutex mutex;
  std::condition_variable returned;
  std::size_t count = 0;
};

LeasedDescriptors& leased_descriptors() {
  static LeasedDescriptors leased;
  return leased;
}

}  // namespace

bool was_told_to_stop(int wait_status) {
  const int signal = WIFSIGNALED(wait_status) ? WTERMSIG(wait_status) : 0;
  return signal == SIGTERM || signal == SIGKILL || signal == SIGHUP || signal == SIGINT;
}

HostWatch::HostWatch() : out_of_memory_kills_(count_out_of_memory_kills()) {}

void HostWatch::check_death(int wait_status, std::string_view end_of_log,
                            const std::optional<Sandbox>& caps) const {
  const int signal = WIFSIGNALED(wait_status) ? WTERMSIG(wait_status) : 0;
  if (signal == SIGKILL && count_out_of_memory_kills() > out_of_memory_kills_)
    throw std::runtime_error("the machine ran out of memory, and killed an agent");

  // Most languages turn a limit into an exception. One that is far above the sandbox's cap is not to blame.
  const auto says = [&](std::initializer_list<const char*> signs) {
    return std::ranges::any_of(
        signs, [&](const char* sign) { return end_of_log.find(sign) != std::string_view::npos; });
  };
  const rlim_t generous = caps ? 4 * (static_cast<rlim_t>(caps->max_memory) << 20U) : RLIM_INFINITY;
  if (soft_limit(RLIMIT_FSIZE) < generous && (signal == SIGXFSZ || says({"File too large", "EFBIG"})))
    throw std::runtime_error("an agent ran into this shell's limit on the size of files (ulimit -f)");
  if (std::min(soft_limit(RLIMIT_AS), soft_limit(RLIMIT_DATA)) < generous &&
      says({"MemoryError", "bad_alloc", "allocate memory", "ut of memory", "failed to map segment"}))
    throw std::runtime_error("an agent ran into this shell's limit on memory (ulimit -v or -d)");
  if (signal == SIGXCPU && soft_limit(RLIMIT_CPU) != RLIM_INFINITY)
    throw std::runtime_error("an agent was killed by this shell's limit on CPU time (ulimit -t)");
}

void raise_descriptor_limit() {
  // Agents inherit it, and some close every possible descriptor when they start a process.
  constexpr rlim_t plenty = 65'536;
  if (rlimit limit{}; getrlimit(RLIMIT_NOFILE, &limit) == 0 && limit.rlim_cur < plenty) {
    limit.rlim_cur = std::min(limit.rlim_max, plenty);
    setrlimit(RLIMIT_NOFILE, &limit);
  }
}

/// A running program takes five. More are open while one starts, and while /proc is read.
DescriptorLease::DescriptorLease(std::size_t programs) : descriptors_(programs == 0 ? 0 : 5 * programs + 12) {
  if (descriptors_ == 0) return;
  constexpr std::size_t for_other_uses = 32;
  LeasedDescriptors& leased = leased_descriptors();
  std::unique_lock lock(leased.mutex);
  leased.returned.wait(lock, [&] {
    return leased.count == 0 || leased.count + descriptors_ + for_other_uses <= soft_limit(RLIMIT_NOFILE);
  });
  leased.count += descriptors_;
}

DescriptorLease::~DescriptorLease() {
  if (descriptors_ == 0) return;
  LeasedDescriptors& leased = leased_descriptors();
  const std::scoped_lock lock(leased.mutex);
  leased.count -= descriptors_;
  leased.returned.notify_all();
}

}  // namespace holmgang

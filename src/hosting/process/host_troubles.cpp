#include "hosting/process/host_troubles.hpp"

#include <fmt/ranges.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <algorithm>
#include <condition_variable>
#include <csignal>
#include <fstream>
#include <mutex>
#include <stdexcept>
#include <vector>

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

void HostWatch::check_death(int wait_status) const {
  const int signal = WIFSIGNALED(wait_status) ? WTERMSIG(wait_status) : 0;
  if (signal == SIGKILL && count_out_of_memory_kills() > out_of_memory_kills_)
    throw std::runtime_error("the machine ran out of memory, and killed an agent");
}

std::string inherited_limits() {
  std::vector<std::string> limits;
  const auto note = [&](decltype(RLIMIT_AS) resource, char flag, rlim_t step, const char* unit) {
    if (const rlim_t limit = soft_limit(resource); limit != RLIM_INFINITY)
      limits.push_back(fmt::format("ulimit -{} of {} {}", flag, limit / step, unit));
  };
  note(RLIMIT_AS, 'v', 1U << 20U, "MiB");
  note(RLIMIT_DATA, 'd', 1U << 20U, "MiB");
  note(RLIMIT_FSIZE, 'f', 1U << 10U, "KiB");
  note(RLIMIT_CPU, 't', 1, "s");
  return fmt::format("{}", fmt::join(limits, " and "));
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

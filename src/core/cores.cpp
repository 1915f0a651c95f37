#include "core/cores.hpp"

#include <sched.h>

#include <algorithm>
#include <thread>

namespace holmgang {
namespace {

thread_local int one_core_holders = 0;

}  // namespace

int usable_cores() {
  if (one_core_holders > 0) return 1;
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
  return static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
}

OneCore::OneCore() { ++one_core_holders; }
OneCore::~OneCore() { --one_core_holders; }

}  // namespace holmgang

#pragma once

namespace holmgang {

/// The cores over which this thread may spread its work: those of the process, or 1 under a `OneCore`.
int usable_cores();

/// Held by each thread of a pool, so that a pool of N threads uses N cores, whatever its jobs call.
class OneCore {
 public:
  OneCore();
  OneCore(const OneCore&) = delete;
  OneCore& operator=(const OneCore&) = delete;
  ~OneCore();
};

}  // namespace holmgang

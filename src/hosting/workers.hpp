#pragma once

#include <functional>
#include <memory>

namespace holmgang {

/// Threads that share a list of jobs with their caller. They start on first use, and again in a forked child.
class Workers {
 public:
  /// May throw, to leave the remaining jobs undone.
  using Heartbeat = std::function<void()>;

  /// `threads` counts the caller's.
  explicit Workers(int threads);
  /// The copy has threads of its own.
  Workers(const Workers& other);
  Workers& operator=(const Workers&) = delete;
  ~Workers();

  /// Calls `job` with each index below `count`, and `heartbeat` on this thread between its jobs and while it
  /// waits. After an exception no further job starts, and it is thrown from here once those under way have
  /// ended.
  void run(int count, const std::function<void(int)>& job, const Heartbeat& heartbeat = {});
  /// For a job that may take long to call now and then. It throws once the jobs are being abandoned.
  void check_in();
  /// Ends the threads. They start again when there are jobs.
  void dismiss();

 private:
  struct Pool;
  void forget_parents_pool();

  int threads_;
  std::unique_ptr<Pool> pool_;
};

}  // namespace holmgang

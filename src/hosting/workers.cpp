#include "hosting/workers.hpp"

#include <unistd.h>

#include <condition_variable>
#include <mutex>
#include <thread>
#include <tuple>
#include <utility>
#include <vector>

#include "core/cores.hpp"

namespace holmgang {

struct Workers::Pool {
  using Lock = std::unique_lock<std::mutex>;

  pid_t owner = getpid();
  std::vector<std::thread> threads;
  std::mutex mutex;
  std::condition_variable work_came, work_ended;
  const std::function<void(int)>* job = nullptr;
  const Heartbeat* heartbeat = nullptr;
  std::thread::id caller;
  int next = 0, count = 0, running = 0;
  std::exception_ptr failure;
  bool closing = false;

  ~Pool() {
    {
      const Lock lock(mutex);
      closing = true;
    }
    work_came.notify_all();
    for (std::thread& thread : threads) thread.join();
  }

  void attempt(Lock& lock, const auto& work) {
    lock.unlock();
    std::exception_ptr thrown;
    try {
      work();
    } catch (...) {
      thrown = std::current_exception();
    }
    lock.lock();
    if (thrown) next = count;
    if (!failure) failure = thrown;
  }

  void beat() const {
    if (std::this_thread::get_id() == caller && *heartbeat) (*heartbeat)();
  }

  void do_next(Lock& lock) {
    ++running;
    attempt(lock, [this, index = next++] {
      const OneCore one_core;
      (*job)(index);
      beat();
    });
    if (--running == 0) work_ended.notify_one();
  }

  void serve() {
    Lock lock(mutex);
    while (true) {
      work_came.wait(lock, [&] { return closing || next < count; });
      if (closing) return;
      do_next(lock);
    }
  }
};

Workers::Workers(int threads) : threads_(threads) {}
Workers::Workers(const Workers& other) : threads_(other.threads_) {}
Workers::~Workers() { forget_parents_pool(); }

void Workers::forget_parents_pool() {
  // Its threads do not exist here, so it can be neither used nor destroyed.
  if (pool_ && pool_->owner != getpid()) std::ignore = pool_.release();
}

void Workers::dismiss() {
  forget_parents_pool();
  pool_.reset();
}

void Workers::check_in() {
  pool_->beat();
  const Pool::Lock lock(pool_->mutex);
  if (pool_->failure) throw std::runtime_error("another job has failed");
}

void Workers::run(int count, const std::function<void(int)>& job, const Heartbeat& heartbeat) {
  forget_parents_pool();
  if (!pool_) pool_ = std::make_unique<Pool>();
  Pool& pool = *pool_;
  while (std::ssize(pool.threads) + 1 < std::min(threads_, count))
    pool.threads.emplace_back([&pool] { pool.serve(); });

  Pool::Lock lock(pool.mutex);
  pool.job = &job;
  pool.heartbeat = &heartbeat;
  pool.caller = std::this_thread::get_id();
  pool.next = 0;
  pool.count = count;
  if (count > 1) pool.work_came.notify_all();
  while (pool.next < count) pool.do_next(lock);
  while (!pool.work_ended.wait_for(lock, std::chrono::milliseconds(50), [&] { return pool.running == 0; }))
    pool.attempt(lock, [&] { pool.beat(); });
  if (pool.failure) std::rethrow_exception(std::exchange(pool.failure, nullptr));
}

}  // namespace holmgang

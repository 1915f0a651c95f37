#include "hosting/learning/workers.hpp"

#include <unistd.h>

#include <condition_variable>
#include <mutex>
#include <thread>
#include <tuple>
#include <utility>
#include <vector>

#include "core/cores.hpp"

namespace holmgang {

struct Workers::Crew {
  using Lock = std::unique_lock<std::mutex>;

  pid_t owner = getpid();
  std::vector<std::thread> threads;
  std::mutex mutex;
  std::condition_variable work_came, work_ended;
  const std::function<void(int)>* job = nullptr;
  int next = 0, count = 0, running = 0;
  std::exception_ptr failure;
  bool closing = false;

  ~Crew() {
    {
      const Lock lock(mutex);
      closing = true;
    }
    work_came.notify_all();
    for (std::thread& thread : threads) thread.join();
  }

  void do_next(Lock& lock, const Heartbeat& heartbeat) {
    const int index = next++;
    ++running;
    lock.unlock();
    std::exception_ptr thrown;
    try {
      const OneCore one_core;
      (*job)(index);
      if (heartbeat) heartbeat();
    } catch (...) {
      thrown = std::current_exception();
    }
    lock.lock();
    if (thrown) next = count;
    if (!failure) failure = thrown;
    if (--running == 0) work_ended.notify_one();
  }

  void serve() {
    Lock lock(mutex);
    while (true) {
      work_came.wait(lock, [&] { return closing || next < count; });
      if (closing) return;
      do_next(lock, {});
    }
  }
};

Workers::Workers(int threads) : threads_(threads) {}
Workers::Workers(const Workers& other) : threads_(other.threads_) {}
Workers::~Workers() { forget_parents_crew(); }

void Workers::forget_parents_crew() {
  // Its threads do not exist here, so it can be neither used nor destroyed.
  if (crew_ && crew_->owner != getpid()) std::ignore = crew_.release();
}

void Workers::dismiss() {
  forget_parents_crew();
  crew_.reset();
}

void Workers::run(int count, const std::function<void(int)>& job, const Heartbeat& heartbeat) {
  forget_parents_crew();
  if (!crew_) crew_ = std::make_unique<Crew>();
  Crew& crew = *crew_;
  while (std::ssize(crew.threads) + 1 < std::min(threads_, count))
    crew.threads.emplace_back([&crew] { crew.serve(); });

  Crew::Lock lock(crew.mutex);
  crew.job = &job;
  crew.next = 0;
  crew.count = count;
  if (count > 1) crew.work_came.notify_all();
  while (crew.next < count) crew.do_next(lock, heartbeat);
  crew.work_ended.wait(lock, [&] { return crew.running == 0; });
  if (crew.failure) std::rethrow_exception(std::exchange(crew.failure, nullptr));
}

}  // namespace holmgang

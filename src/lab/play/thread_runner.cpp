#include <fmt/core.h>

#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <stdexcept>
#include <system_error>
#include <thread>

#include "core/cores.hpp"
#include "lab/play/fixture_player.hpp"
#include "lab/play/runner.hpp"

namespace holmgang::lab {
namespace {

struct Abandoned : std::exception {};

/// One call of `Runner::play`. A worker prefers a match whose map is ready, and else builds the next map,
/// so none waits for another's map and few maps are alive at once.
class PlaySession {
 public:
  PlaySession(const FixturePlayer& player, int jobs) : player_(player), jobs_(jobs) {}
  PlaySession(const PlaySession&) = delete;
  PlaySession& operator=(const PlaySession&) = delete;
  ~PlaySession() {
    {
      const std::scoped_lock lock(mutex_);
      stopping_ = true;
    }
    work_offered_.notify_all();
    for (std::thread& worker : workers_) worker.join();
  }

  void run(const BatchSource& next, const OutcomeSink& take, const std::function<void()>& heartbeat) {
    start_workers();
    bool more = true;
    std::size_t awaited = 0;
    std::unique_lock lock(mutex_);
    while (more || awaited > 0) {
      const auto wants_batch = [&] { return more && unbuilt_.size() < jobs_; };
      const auto has_news = [&] { return failure_ || !finished_.empty() || wants_batch(); };
      if (!doubted_.empty() && Clock::now() >= doubted_.front().first) {
        finished_.push_back(std::move(doubted_.front().second));
        doubted_.pop_front();
        lock.unlock();
        heartbeat();
        lock.lock();
      }
      if (!progress_made_.wait_for(lock, std::chrono::milliseconds(200), has_news)) {
        lock.unlock();
        heartbeat();
        lock.lock();
      } else if (!finished_.empty()) {
        const Outcome outcome = std::move(finished_.front());
        finished_.pop_front();
        --awaited;
        lock.unlock();
        work_offered_.notify_all();
        if (!take(outcome)) return;
        lock.lock();
      } else if (failure_) {
        std::rethrow_exception(failure_);
      } else {
        lock.unlock();
        std::optional<Batch> batch = next();
        lock.lock();
        more = batch.has_value();
        if (!batch) continue;
        awaited += batch->fixtures.size();
        unbuilt_.push_back(std::move(*batch));
        work_offered_.notify_one();
      }
    }
  }

 private:
  using Clock = std::chrono::steady_clock;

  struct ReadyBatch {
    BatchMap map;
    std::vector<Fixture> fixtures;
    std::size_t started = 0;
  };

  void start_workers() {
    try {
      while (workers_.size() < jobs_) workers_.emplace_back([this] { work(); });
    } catch (const std::system_error&) {
      throw std::runtime_error(
          fmt::format("the system allows only {} of {} threads; lower --jobs", workers_.size(), jobs_));
    }
  }

  /// Bounds memory when outcomes are taken more slowly than they come.
  bool backed_up() const { return finished_.size() >= 16 * jobs_; }

  void work() {
    const OneCore one_core;
    try {
      while (true) {
        std::unique_lock lock(mutex_);
        work_offered_.wait(
            lock, [&] { return stopping_ || (!backed_up() && !(ready_.empty() && unbuilt_.empty())); });
        if (stopping_) return;
        ready_.empty() ? build_map(lock) : play_one(lock);
      }
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      if (!failure_) failure_ = std::current_exception();
      progress_made_.notify_one();
    }
  }

  void build_map(std::unique_lock<std::mutex>& lock) {
    Batch batch = std::move(unbuilt_.front());
    unbuilt_.pop_front();
    lock.unlock();
    progress_made_.notify_one();
    BatchMap map = player_.prepare_map(batch);
    lock.lock();
    ready_.push_back({std::move(map), std::move(batch.fixtures)});
    work_offered_.notify_all();
  }

  void play_one(std::unique_lock<std::mutex>& lock) {
    ReadyBatch& batch = ready_.front();
    BatchMap map = batch.map;
    const Fixture fixture = std::move(batch.fixtures[batch.started++]);
    if (batch.started == batch.fixtures.size()) ready_.pop_front();
    lock.unlock();
    Outcome outcome = player_.play(fixture, map, [this] {
      if (stopping_) throw Abandoned();
    });
    map = {};
    lock.lock();
    if (has_crashed_agent(outcome.result)) {
      doubted_.emplace_back(Clock::now() + shutdown_grace, std::move(outcome));
    } else {
      finished_.push_back(std::move(outcome));
    }
    progress_made_.notify_one();
  }

  const FixturePlayer& player_;
  const std::size_t jobs_;
  std::mutex mutex_;
  std::condition_variable work_offered_, progress_made_;
  std::deque<Batch> unbuilt_;
  std::deque<ReadyBatch> ready_;
  std::deque<Outcome> finished_;
  std::deque<std::pair<Clock::time_point, Outcome>> doubted_;  ///< Crashes, and when to believe each.
  std::exception_ptr failure_;
  std::atomic<bool> stopping_ = false;
  std::vector<std::thread> workers_;
};

class ThreadRunner final : public Runner {
 public:
  ThreadRunner(const Registry& registry, const Conditions& conditions, Programs programs, int jobs)
      : player_(registry, conditions, std::move(programs)), jobs_(jobs) {}

  void play(const BatchSource& next, const OutcomeSink& take) override {
    PlaySession(player_, jobs_).run(next, take, heartbeat());
  }

 private:
  FixturePlayer player_;
  int jobs_;
};

}  // namespace

std::unique_ptr<Runner> thread_runner(const Registry& registry, const Conditions& conditions,
                                      Programs programs, int jobs) {
  return std::make_unique<ThreadRunner>(registry, conditions, std::move(programs), jobs);
}

}  // namespace holmgang::lab

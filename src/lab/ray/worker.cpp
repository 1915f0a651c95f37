#include "lab/ray/worker.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdio>
#include <deque>
#include <iostream>
#include <mutex>
#include <thread>

#include "core/cores.hpp"
#include "holmgang/core/text.hpp"
#include "lab/play/fixture_player.hpp"
#include "lab/play/recent_maps.hpp"
#include "lab/play/trial.hpp"
#include "lab/ray/messages.hpp"

namespace holmgang::lab {
namespace {

std::optional<RemoteProblem> problem_in(const std::function<void()>& work) {
  try {
    work();
    return std::nullopt;
  } catch (const InputError& error) {
    return RemoteProblem{error.what(), error.details(), true};
  } catch (const std::exception& error) {
    return RemoteProblem{cause_of(error)};
  }
}

/// Its threads run until the process ends.
class NodeWorker {
 public:
  /// What a game or a built-in agent prints goes to stderr from now on.
  explicit NodeWorker(int threads)
      : threads_(threads),
        maps_(threads + 1),
        replies_(fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0), "w")) {
    dup2(STDERR_FILENO, STDOUT_FILENO);
  }

  /// Builds may be long, and the end of stdin must be noticed meanwhile.
  void start(const Registry& registry, WorkerSetup setup) {
    std::thread([this, &registry, given = std::move(setup)] {
      const auto problem = problem_in([&] {
        player_ = std::make_unique<FixturePlayer>(
            registry, given.conditions, tried_programs(registry, given.conditions, given.entrants, threads_));
        for (int i = 0; i < threads_; ++i) std::thread([this] { work(); }).detach();
      });
      if (problem) std::this_thread::sleep_for(shutdown_grace);
      answer({.problem = problem});
    }).detach();
  }

  void take(const Value& message) {
    if (const Value* number = message.find("abandon_through")) {
      abandoned_through_ = std::max(abandoned_through_.load(), message_from<std::int64_t>(*number));
      return;
    }
    auto piece = message_from<Piece>(message["piece"]);
    const std::scoped_lock lock(mutex_);
    waiting_.push_back(std::move(piece));
    piece_came_.notify_one();
  }

 private:
  [[noreturn]] void work() {
    const OneCore one_core;
    while (true) {
      std::unique_lock lock(mutex_);
      piece_came_.wait(lock, [this] { return !waiting_.empty(); });
      const Piece piece = std::move(waiting_.front());
      waiting_.pop_front();
      lock.unlock();
      PieceReply reply{piece.number};
      std::string outcomes;
      bool has_crash = false;
      reply.problem = problem_in([&] { play(piece, reply, outcomes, has_crash); });
      has_crash ? answer_after_grace(reply, outcomes) : answer(reply, outcomes);
    }
  }

  void play(const Piece& piece, PieceReply& reply, std::string& outcomes, bool& has_crash) {
    const auto heartbeat = [&] {
      if (piece.number <= abandoned_through_) throw std::runtime_error("no longer wanted");
    };
    heartbeat();
    const BatchMap map = maps_.of(piece.site, *player_);
    const auto started = std::chrono::steady_clock::now();
    for (const Fixture& fixture : piece.fixtures) {
      const Outcome outcome = player_->play(fixture, map, heartbeat);
      outcomes += to_json(to_value(ref_to(outcome))) + '\n';
      ++reply.outcomes;
      has_crash = has_crash || has_crashed_agent(outcome.result);
    }
    reply.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count();
  }

  void answer_after_grace(const PieceReply& reply, const std::string& outcomes) {
    std::thread([=, this] {
      std::this_thread::sleep_for(shutdown_grace);
      answer(reply, outcomes);
    }).detach();
  }

  void answer(const PieceReply& reply, const std::string& outcomes = "") {
    const std::string text = to_json(to_value(ref_to(reply))) + '\n' + outcomes;
    // One call, so that the stream's own lock keeps threads apart.
    if (std::fwrite(text.data(), 1, text.size(), replies_) != text.size() || std::fflush(replies_) != 0)
      std::_Exit(1);
  }

  int threads_;
  RecentMaps maps_;
  std::FILE* replies_;
  std::unique_ptr<FixturePlayer> player_;
  std::atomic<std::int64_t> abandoned_through_ = 0;
  std::mutex mutex_;
  std::condition_variable piece_came_;
  std::deque<Piece> waiting_;
};

}  // namespace

void serve_as_worker(const Registry& registry, int threads) {
  NodeWorker worker(threads);
  const auto problem = problem_in([&] {
    std::string line;
    if (std::getline(std::cin, line)) worker.start(registry, message_from<WorkerSetup>(parse_json(line)));
    while (std::getline(std::cin, line)) worker.take(parse_json(line));
  });
  if (problem) std::fprintf(stderr, "holmgang: %s\n", problem->message.c_str());
  // The supervisors end the agents.
  std::_Exit(problem ? 2 : 0);
}

}  // namespace holmgang::lab

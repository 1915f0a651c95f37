#include "cli/interruption.hpp"

#include <atomic>
#include <cstdio>

#include "holmgang/core/text.hpp"

namespace holmgang::cli {
namespace {

std::atomic<int> noted_signal = 0;

void note_signal(int number) { noted_signal = number; }

}  // namespace

InterruptionGuard::InterruptionGuard() {
  struct sigaction noting{};
  noting.sa_handler = note_signal;
  noting.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
  for (std::size_t i = 0; i < signals.size(); ++i) {
    sigaction(signals.at(i), nullptr, &before_.at(i));
    // One that is ignored, as under nohup, stays so.
    if (before_.at(i).sa_handler != SIG_IGN) sigaction(signals.at(i), &noting, nullptr);
  }
}

InterruptionGuard::~InterruptionGuard() {
  for (std::size_t i = 0; i < signals.size(); ++i) sigaction(signals.at(i), &before_.at(i), nullptr);
  if (const int number = noted_signal.exchange(0)) {
    std::fflush(stdout);
    std::raise(number);
  }
}

bool InterruptionGuard::noted() { return noted_signal != 0; }

int run_interruptibly(const std::function<void(std::optional<InterruptionGuard>&)>& work) {
  std::optional<InterruptionGuard> guard;
  try {
    work(guard);
  } catch (const std::exception& error) {
    if (!InterruptionGuard::noted()) throw;
    std::fprintf(stderr, "holmgang: %s\n", printable(error.what()).c_str());
    return 1;
  }
  return 0;
}

}  // namespace holmgang::cli

#include "hosting/process/run_command.hpp"

#include <fmt/core.h>
#include <poll.h>

#include "hosting/process/process_tree.hpp"

namespace holmgang {

CommandResult run_command(const Launch& launch, double most_seconds, const std::optional<Sandbox>& caps,
                          const MatchHooks& hooks) {
  using enum ChildProcess::Stream;
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::duration<double>(most_seconds);
  CommandResult result;
  ChildProcess child(launch);
  child.close_input();
  ProcessTree tree(child);
  const auto collect = [&] {
    std::string bytes;
    child.read(output, bytes);
    child.read(errors, bytes);
    result.output.append(bytes);
    return !bytes.empty();
  };

  while (!result.failure && !child.status()) {
    std::array<pollfd, 3> watched{{{child.descriptor(output), POLLIN, 0},
                                   {child.descriptor(errors), POLLIN, 0},
                                   {child.lifeline(), POLLIN, 0}}};
    poll(watched.data(), watched.size(), 50);
    collect();
    if (hooks.heartbeat) hooks.heartbeat();
    if (caps) result.failure = tree.find_excess(*caps);
    if (std::chrono::steady_clock::now() > deadline)
      result.failure = fmt::format("took over {} s", most_seconds);
  }
  child.kill();
  while (collect()) {
  }
  if (const int status = child.status().value_or(0); status != 0 && !result.failure)
    result.failure = describe_status(status);
  return result;
}

}  // namespace holmgang

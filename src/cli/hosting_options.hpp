#pragma once

#include "cli/command.hpp"
#include "holmgang/hosting.hpp"

// The flags of commands that may run agents in processes of their own.
namespace holmgang::cli {

inline constexpr const char* agent_help =
    "[NAME=]AGENT[:key=value,...]: a built-in name, a .py or .js file, a folder with an agent.toml, a preset "
    ".toml, "
    "or cmd:COMMAND";

/// The clocks and the sandbox.
std::vector<Argument> with_limit_flags(std::vector<Argument> arguments);
/// Those, and `--show-logs`.
std::vector<Argument> with_hosting_flags(std::vector<Argument> arguments);
/// Whose programs a command runs. One that runs strangers' sandboxes them by default, and has `--no-sandbox`.
/// Programs in snapshots take `--share` outside the sandbox too.
enum class Agents : std::uint8_t { own, own_in_snapshots, strangers };

Hosting hosting_from(const Invocation& invocation, Agents agents = Agents::own);
/// With `--show-logs`, hooks that copy the agents' logs to stderr, line by line. They serve one match.
MatchHooks log_echo(const Invocation& invocation);

}  // namespace holmgang::cli

#pragma once

#include <functional>
#include <string>

#include "holmgang/engine/registry.hpp"
#include "holmgang/engine/result.hpp"

namespace holmgang {

/// In seconds. All but `stall_time` count the CPU time of an agent's processes and of answering its queries.
struct Clocks {
  double start_time = 10;
  double turn_time = 0.1;
  double time_bank = 5;
  double stall_time = 3;

  void fields(Fields& f);
};

/// What each sandboxed agent may use, with all its processes together.
struct Sandbox {
  int max_memory = 2048;           ///< MiB. Importing PyTorch reserves nearly half of that.
  int max_processes = 64;          ///< Threads count.
  std::vector<std::string> share;  ///< Further files and folders that it may read.

  void fields(Fields& f);
};

/// How agents in processes of their own are run.
struct Hosting {
  std::optional<Clocks> clocks = Clocks{};
  std::optional<Sandbox> sandbox;
  std::string python;  ///< The interpreter for `.py` agents. By default that of the active environment.

  void fields(Fields& f);
};

/// Everything needed to play one match, as a user asks for it.
struct MatchSpec {
  MatchPlan plan;
  std::string map;  ///< A generator, which gets the plan's seed, or a map file. Empty for the game's default.
  Settings map_settings;
  std::string replay;  ///< Where to write one, if anywhere.
  std::string logs;    ///< A folder for the agents' logs, if any.
  Hosting hosting;

  void fields(Fields& f);
};

/// Both are optional, and may throw to abandon the match.
struct MatchHooks {
  /// Gets what an agent writes to stderr as it comes, in pieces of any size.
  std::function<void(Seat, std::string_view)> on_log;
  /// Called on every turn, and many times a second while agents think.
  std::function<void()> heartbeat;
};

/// Reads `[NAME=]agent[:key=value,...]` or `[NAME=]cmd:COMMAND LINE`. The agent is one of the game's, a `.py`
/// or `.js` file, a folder with an `agent.toml`, or a preset `.toml` file. Throws InputError.
AgentSpec parse_agent(const GameEntry& game, std::string_view text);

/// Generates or loads the spec's map. Throws InputError.
SharedMap map_for(const Registry& registry, const MatchSpec& spec);

/// Plays the match to its end, whatever its agents do. Bad input throws InputError before any play. No
/// process that it started is left when it returns or throws.
MatchResult run(const Registry& registry, const MatchSpec& spec, const MatchHooks& hooks = {});

}  // namespace holmgang

#include <unistd.h>

#include "cli/options.hpp"
#include "hosting/protocol/serve_agent.hpp"

namespace holmgang::cli {
namespace {

int serve(const Invocation& invocation) {
  const GameEntry& game = invocation.registry.game(invocation.text("GAME"));
  const AgentSpec spec = parse_agent(game, invocation.text("AGENT"));
  if (spec.agent.empty())
    throw InputError("this command is for built-in agents; give any other to match itself");
  if (isatty(STDIN_FILENO) != 0)
    std::fputs("Waiting for protocol messages. To play, give this command to match as 'cmd:...'.\n", stderr);
  serve_agent(game, spec);
  return 0;
}

}  // namespace

Command agent_command() {
  return {"agent",
          "Run a built-in agent as a process that speaks the agent protocol",
          {{"GAME", "", "See `holmgang list games`", Count::one},
           {"AGENT", "", "NAME[:key=value,...]; see `holmgang list agents`", Count::one}},
          "match paintbol 'cmd:holmgang agent paintbol heuristic' basic",
          serve};
}

}  // namespace holmgang::cli

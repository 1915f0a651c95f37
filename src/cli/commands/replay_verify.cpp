#include <fmt/core.h>

#include "cli/options.hpp"
#include "cli/output.hpp"
#include "holmgang/core/text.hpp"
#include "holmgang/engine/replay.hpp"

namespace holmgang::cli {
namespace {

int verify(const Invocation& invocation) {
  const std::string file = invocation.text("FILE");
  const Replay replay = Replay::load(file);
  const std::optional<std::string> divergence =
      with_place(file, [&] { return replay.find_divergence(invocation.registry); });
  const MatchResult& result = replay.result();
  const int ticks = replay.last_tick() - replay.first_tick();
  if (invocation.has("--json")) {
    print_json(Value::Object{{"verified", !divergence},
                             {"divergence", divergence ? Value(*divergence) : Value()},
                             {"game", result.game},
                             {"ticks", ticks},
                             {"hash", result.hash}});
  } else if (divergence) {
    fmt::print("{} does not verify: {}\n", printable(file), printable(*divergence));
  } else {
    fmt::print("{} verifies: {} s of {} play out again to hash {}\n", printable(file),
               display(replay.config().layout.seconds(ticks)), result.game, result.hash);
  }
  return divergence ? 1 : 0;
}

}  // namespace

Command replay_verify_command() {
  return {"replay verify",
          "Play a replay's actions again and check that the same match results",
          {{"FILE", "", "A .hreplay file", Count::one}, json_flag()},
          "replay verify m.hreplay",
          verify};
}

}  // namespace holmgang::cli

#include <fmt/core.h>

#include "cli/options.hpp"
#include "cli/serving.hpp"
#include "holmgang/core/files.hpp"
#include "hosting/programs/scratch_folder.hpp"
#include "lab/tournament/rebuilt_replay.hpp"

namespace holmgang::cli {
namespace {

int watch_replay_file(const Invocation& invocation, const std::filesystem::path& file) {
  return serve_app(invocation, server::data_folder(), [&](server::App& app) {
    return "#/replay/" + server::percent_encoded(app.library().include(file));
  });
}

int watch(const Invocation& invocation) {
  const std::filesystem::path file = invocation.text("REPLAY|DB");
  if (!invocation.has("--match")) {
    refuse_database_without_match(file);
    Replay::load(file);
    return watch_replay_file(invocation, file);
  }
  const lab::MatchId id = match_id_from(invocation);
  const ScratchFolder folder;
  const std::filesystem::path rebuilt =
      folder.path() / fmt::format("{}-match-{}.hreplay", file.stem().string(), id);
  write_file(rebuilt, rebuild_replay(invocation.registry, lab::ResultsReader(file), id));
  return watch_replay_file(invocation, rebuilt);
}

}  // namespace

Command watch_command() {
  return {"watch", "Watch a replay, or a match of a tournament, in the browser",
          with_serving_flags(
              {{"REPLAY|DB", "", "A .hreplay file, or a tournament's database", Count::one}, match_flag()}),
          "watch m.hreplay", watch};
}

}  // namespace holmgang::cli

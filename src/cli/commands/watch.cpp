#include <fmt/core.h>

#include <cstdlib>
#include <system_error>

#include "cli/options.hpp"
#include "cli/serving.hpp"
#include "core/files.hpp"
#include "lab/tournament/rebuilt_replay.hpp"

namespace holmgang::cli {
namespace {

/// Holds a rebuilt replay for as long as it is served.
class PassingFolder {
 public:
  PassingFolder() : path_((std::filesystem::temp_directory_path() / "holmgang-XXXXXX").string()) {
    if (mkdtemp(path_.data()) == nullptr)
      throw std::system_error(errno, std::generic_category(), "cannot make " + path_);
  }
  PassingFolder(const PassingFolder&) = delete;
  PassingFolder& operator=(const PassingFolder&) = delete;
  ~PassingFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  std::filesystem::path path() const { return path_; }

 private:
  std::string path_;
};

int watch_replay_file(const Invocation& invocation, const std::filesystem::path& file) {
  return serve_app(invocation, server::data_folder(), [&](server::App& app) {
    return "#/replay/" + percent_encoded(app.library().include(file));
  });
}

int watch(const Invocation& invocation) {
  const std::filesystem::path file = invocation.text("REPLAY|DB");
  if (!invocation.has("--match")) {
    if (lab::is_database_file(file)) {
      throw InputError(fmt::format("{0}: say which match with --match ID; `holmgang results {0}` lists them",
                                   file.string()));
    }
    Replay::load(file);
    return watch_replay_file(invocation, file);
  }
  const lab::MatchId id = match_id_from(invocation);
  const std::string replay = rebuild_replay(invocation.registry, lab::ResultsReader(file), id);
  const PassingFolder folder;
  const std::filesystem::path rebuilt =
      folder.path() / fmt::format("{}-match-{}.hreplay", file.stem().string(), id);
  write_file(rebuilt, replay);
  return watch_replay_file(invocation, rebuilt);
}

}  // namespace

Command watch_command() {
  return {
      "watch", "Watch a replay, or a match of a tournament, in the browser",
      with_serving_flags({{"REPLAY|DB", "", "A .hreplay file, or a tournament's database", Count::one},
                          {"--match", "ID", "Which match of the database; `holmgang results` lists them"}}),
      "watch m.hreplay", watch};
}

}  // namespace holmgang::cli

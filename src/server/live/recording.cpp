#include "server/live/recording.hpp"

#include <fmt/core.h>

namespace holmgang::server {

std::string save_recording(const Context& context, const Recorder& recorder, const std::string& game,
                           const std::string& file) {
  std::string failure;
  try {
    if (!file.empty()) recorder.save(file);
    std::string name =
        file.empty() ? context.library.save_replay(game, recorder) : context.library.include(file);
    context.announce("Recorded " + context.library.find(name, replay_extension).string());
    return name;
  } catch (const std::exception& error) {
    failure = error.what();
  }
  try {
    Library spare(std::filesystem::temp_directory_path());
    failure +=
        fmt::format(". It is in {} instead", (spare.folder() / spare.save_replay(game, recorder)).string());
  } catch (const std::exception& error) {
    failure += fmt::format(". Nor in the temporary folder: {}", error.what());
  }
  throw std::runtime_error(failure);
}

}  // namespace holmgang::server

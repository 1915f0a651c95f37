#include "server/live/replay_keeper.hpp"

#include <fmt/core.h>

#include "hosting/programs/command_line.hpp"

namespace holmgang::server {

ReplayKeeper::ReplayKeeper(const Context& context, std::string game, std::filesystem::path file)
    : context_(context), game_(std::move(game)), file_(std::move(file)) {}

void ReplayKeeper::write(const Recorder& recorder) {
  Library& library = context_.library;
  if (in_library_) library.check_can_save();
  if (file_.empty()) file_ = library.reserve_replay(game_);
  library.withhold(file_);
  recorder.save(file_);
}

bool ReplayKeeper::checkpoint(const Recorder& recorder) {
  const Clock::time_point start = Clock::now();
  bool written = true;
  try {
    write(recorder);
  } catch (const std::exception& error) {
    written = false;
    if (!std::exchange(has_failed_, true))
      context_.announce(fmt::format("The match so far could not be recorded: {}", error.what()));
  }
  next_checkpoint_ = start + std::max<Clock::duration>(checkpoint_period, 100 * (Clock::now() - start));
  return written;
}

std::string ReplayKeeper::finish(const Recorder& recorder) {
  std::string failure;
  try {
    write(recorder);
    release();
    context_.announce("Recorded " + std::filesystem::absolute(file_).string());
    return in_library_ ? file_.filename().string() : context_.library.include(file_);
  } catch (const std::exception& error) {
    failure = error.what();
  }
  release();
  try {
    const std::filesystem::path spare = Library(std::filesystem::temp_directory_path()).reserve_replay(game_);
    recorder.save(spare);
    failure += fmt::format(". It is in {} instead", spare.string());
  } catch (const std::exception& error) {
    failure += fmt::format(". Nor in the temporary folder: {}", error.what());
  }
  throw std::runtime_error(failure);
}

std::string ReplayKeeper::command() const {
  return "holmgang watch " + shell_quoted(std::filesystem::absolute(file_).string());
}

}  // namespace holmgang::server

#include "cli/serving.hpp"

namespace holmgang::cli {
namespace {

int serve_folder(const Invocation& invocation) {
  const std::filesystem::path folder = invocation.has("DIR") ? invocation.text("DIR") : ".";
  std::error_code unreadable;
  if (!std::filesystem::is_directory(folder, unreadable))
    throw InputError(folder.string() + ": there is no such folder");
  return serve_app(invocation, folder, [](server::App& /*app*/) { return ""; });
}

}  // namespace

Command serve_command() {
  return {
      "serve", "Watch, play and make maps in the browser",
      with_serving_flags({{"DIR", "", "The folder of maps, replays and tournaments; by default this one"}}),
      "serve --agent my_bot.py", serve_folder};
}

}  // namespace holmgang::cli

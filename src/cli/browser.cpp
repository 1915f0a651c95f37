#include "cli/browser.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <thread>

#include "holmgang/core/files.hpp"
#include "hosting/programs/environment.hpp"

namespace holmgang::cli {
namespace {

/// The browser is the user's, so it is left running, and gets none of the server's sockets.
void start_opener(std::vector<std::string> command) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const int stream : {0, 1, 2})
    posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
  posix_spawn_file_actions_addclosefrom_np(&actions, 3);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
  std::vector<char*> words(command.size() + 1);
  std::ranges::transform(command, words.begin(), [](std::string& word) { return word.data(); });
  pid_t child = 0;
  if (posix_spawn(&child, words[0], &actions, &attributes, words.data(), environ) == 0)
    std::thread([child] { waitpid(child, nullptr, 0); }).detach();
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
}

}  // namespace

BrowserOpening::BrowserOpening(const std::string& with_ticket, const std::string& with_token) {
  const std::string distribution = variable("WSL_DISTRO_NAME");
  if (const auto windows = distribution.empty() ? std::nullopt : find_executable("rundll32.exe")) {
    // Under WSL the browser is that of Windows, whose connections belong to no user here. So a ticket is of
    // no use, and it gets a private page that leads on.
    const std::filesystem::path page = std::filesystem::absolute(folder_.emplace().path() / "holmgang.html");
    write_file(page, fmt::format(R"(<!doctype html><meta http-equiv="refresh" content="0;url={0}">)"
                                 R"(<a href="{0}">Open Holmgang</a>)",
                                 with_token));
    std::string shared = R"(\\wsl$\)" + distribution + page.string();
    std::ranges::replace(shared, '/', '\\');
    start_opener({windows->string(), "url.dll,FileProtocolHandler", shared});
  } else if (!variable("DISPLAY").empty() || !variable("WAYLAND_DISPLAY").empty()) {
    // A browser in a snap or a flatpak could not read such a page.
    if (const auto desktop = find_executable("xdg-open")) start_opener({desktop->string(), with_ticket});
  }
}

}  // namespace holmgang::cli

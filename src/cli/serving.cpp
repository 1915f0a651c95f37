#include "cli/serving.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <optional>
#include <thread>

#include "cli/hosting_options.hpp"
#include "cli/options.hpp"
#include "holmgang/core/files.hpp"
#include "holmgang/core/text.hpp"
#include "hosting/process/newer_glibc.hpp"
#include "hosting/programs/environment.hpp"
#include "hosting/programs/scratch_folder.hpp"
#include "server/http/http_server.hpp"

namespace holmgang::cli {
namespace {

/// Opens the app in the user's browser, if there is one. Every user of a machine can read a program's
/// arguments, so these never hold the token. Keep it for as long as the app is served.
class BrowserOpening {
 public:
  /// Both addresses lead to the same screen. Neither may hold a character that HTML would need escaped.
  BrowserOpening(const std::string& with_ticket, const std::string& with_token);

 private:
  std::optional<ScratchFolder> folder_;
};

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

std::string host_in_address(const std::string& host) {
  if (host == "0.0.0.0") return "127.0.0.1";
  if (host == "::") return "[::1]";
  return host.find(':') == std::string::npos ? host : "[" + host + "]";
}

}  // namespace

std::string origin_of(const std::string& host, int port) {
  return fmt::format("http://{}:{}", host_in_address(host), port);
}

std::vector<Argument> with_listening_flags(std::vector<Argument> arguments) {
  arguments.insert(arguments.end(),
                   {{"--host", "HOST", "Listen here; by default 127.0.0.1, for this machine alone"},
                    {"--port", "N", "By default 8737, or any if that is busy"}});
  return arguments;
}

std::string host_from(const Invocation& invocation) {
  return invocation.has("--host") ? invocation.text("--host") : server::AppOptions().host;
}

std::optional<int> port_from(const Invocation& invocation) {
  if (!invocation.has("--port")) return std::nullopt;
  return number_from(invocation, "--port", 0, 65'535);
}

std::vector<Argument> with_serving_flags(std::vector<Argument> arguments) {
  arguments.push_back({"--agent", "AGENT", "Offer this agent of yours in the app (repeatable)", Count::any});
  arguments = with_listening_flags(std::move(arguments));
  arguments.push_back({"--no-open", "", "Only print the address"});
  return with_hosting_flags(std::move(arguments));
}

int serve_app(const Invocation& invocation, const std::filesystem::path& folder,
              const std::function<std::string(server::App&)>& prepare) {
  server::AppOptions options{
      .folder = folder,
      .agents = invocation.all("--agent"),
      .hosting = hosting_from(invocation),
      .host = host_from(invocation),
      .hooks_for_match = [&] { return log_echo(invocation); },
      .announce = [](const std::string& news) { std::fprintf(stderr, "%s\n", printable(news).c_str()); }};
  const std::optional<int> port = port_from(invocation);

  server::App app(invocation.registry, options);
  server::HttpServer http(options.host, port);
  const std::string screen = prepare(app);
  const auto address_with = [&](const char* key, const std::string& secret) {
    return fmt::format("{}/?{}={}{}", origin_of(options.host, http.port()), key, secret, screen);
  };
  const std::string address = address_with("token", app.token());
  fmt::print("{}\n", address);
  std::fflush(stdout);
  options.announce(
      fmt::format("Open that address in a browser. Maps and replays are kept in {}. Ctrl-C stops.",
                  app.library().folder().string()));
  std::optional<BrowserOpening> opening;
  try {
    if (!invocation.has("--no-open")) opening.emplace(address_with("ticket", app.ticket()), address);
  } catch (const std::exception& error) {
    options.announce("The browser was not opened: " + printable(error.what()));
  }
  http.run(app);
  return 0;
}

}  // namespace holmgang::cli

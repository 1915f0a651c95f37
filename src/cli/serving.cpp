#include "cli/serving.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>

#include <algorithm>
#include <cctype>

#include "cli/hosting_options.hpp"
#include "cli/options.hpp"
#include "core/text.hpp"
#include "hosting/programs/environment.hpp"
#include "server/http/http_server.hpp"

namespace holmgang::cli {
namespace {

/// The command that opens an address in the user's browser. Empty if there is none.
std::vector<std::string> browser_opener() {
  // Under WSL the browser is that of Windows, whose explorer.exe cannot open an address with a query.
  if (!variable("WSL_DISTRO_NAME").empty()) {
    if (const auto windows = find_executable("rundll32.exe"))
      return {windows->string(), "url.dll,FileProtocolHandler"};
  }
  if (variable("DISPLAY").empty() && variable("WAYLAND_DISPLAY").empty()) return {};
  if (const auto desktop = find_executable("xdg-open")) return {desktop->string()};
  return {};
}

/// The browser is the user's, so it is left running, and gets none of the server's sockets.
void open_browser(const std::string& address) {
  std::vector<std::string> command = browser_opener();
  if (command.empty()) return;
  command.push_back(address);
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

std::string host_in_address(const std::string& host) {
  if (host == "0.0.0.0") return "127.0.0.1";
  if (host == "::") return "[::1]";
  return host.find(':') == std::string::npos ? host : "[" + host + "]";
}

}  // namespace

std::vector<Argument> with_serving_flags(std::vector<Argument> arguments) {
  arguments.insert(arguments.end(),
                   {{"--agent", "AGENT", "Offer this agent of yours in the app (repeatable)", Count::any},
                    {"--host", "HOST", "Listen here; by default 127.0.0.1, for this machine alone"},
                    {"--port", "N", "By default 8737, or any if that is busy"},
                    {"--no-open", "", "Only print the address"}});
  return with_hosting_flags(std::move(arguments));
}

std::string percent_encoded(std::string_view text) {
  std::string encoded;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    const bool plain = std::isalnum(byte) != 0 || c == '.' || c == '-' || c == '_';
    encoded += plain ? std::string(1, c) : fmt::format("%{:02X}", byte);
  }
  return encoded;
}

int serve_app(const Invocation& invocation, const std::filesystem::path& folder,
              const std::function<std::string(server::App&)>& prepare) {
  server::AppOptions options{
      .folder = folder,
      .agents = invocation.all("--agent"),
      .hosting = hosting_from(invocation),
      .hooks_for_match = [&] { return log_echo(invocation); },
      .announce = [](const std::string& news) { std::fprintf(stderr, "%s\n", printable(news).c_str()); }};
  if (invocation.has("--host")) options.host = invocation.text("--host");
  std::optional<int> port;
  if (invocation.has("--port"))
    port = static_cast<int>(whole_number("--port", invocation.text("--port"), 0, 65'535));

  server::App app(invocation.registry, options);
  server::HttpServer http(options.host, port);
  const std::string address = fmt::format("http://{}:{}/?token={}{}", host_in_address(options.host),
                                          http.port(), app.token(), prepare(app));
  fmt::print("{}\n", address);
  std::fflush(stdout);
  options.announce(
      fmt::format("Open that address in a browser. Maps and replays are kept in {}. Ctrl-C stops.",
                  app.library().folder().string()));
  if (!invocation.has("--no-open")) open_browser(address);
  http.run(app);
  return 0;
}

}  // namespace holmgang::cli

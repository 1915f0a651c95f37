#include "cli/serving.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>

#include <cctype>

#include "cli/hosting_options.hpp"
#include "cli/options.hpp"
#include "core/text.hpp"
#include "hosting/programs/environment.hpp"
#include "server/http/http_server.hpp"

namespace holmgang::cli {
namespace {

/// The browser is the user's, so it is left running, and gets none of the server's sockets.
void open_browser(const std::string& address) {
  if (variable("DISPLAY").empty() && variable("WAYLAND_DISPLAY").empty()) return;
  const std::optional<std::filesystem::path> opener = find_executable("xdg-open");
  if (!opener) return;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const int stream : {0, 1, 2})
    posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
  posix_spawn_file_actions_addclosefrom_np(&actions, 3);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
  const std::array<const char*, 3> words{opener->c_str(), address.c_str(), nullptr};
  pid_t child = 0;
  if (posix_spawn(&child, words[0], &actions, &attributes, const_cast<char* const*>(words.data()), environ) ==
      0)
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

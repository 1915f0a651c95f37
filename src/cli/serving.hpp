#pragma once

#include "cli/command.hpp"
#include "server/app.hpp"

// What `serve`, `watch` and `play` share.
namespace holmgang::cli {

/// `--host` and `--port`, which `league serve` has too.
std::vector<Argument> with_listening_flags(std::vector<Argument> arguments);
std::string host_from(const Invocation& invocation);
std::optional<int> port_from(const Invocation& invocation);

std::vector<Argument> with_serving_flags(std::vector<Argument> arguments);

/// Serves the app until Ctrl-C. `prepare` runs once the port is had, and returns the app's address to open.
int serve_app(const Invocation& invocation, const std::filesystem::path& folder,
              const std::function<std::string(server::App&)>& prepare);

/// Where a browser on this machine finds a server that listens on `host`, as "http://HOST:PORT".
std::string origin_of(const std::string& host, int port);

}  // namespace holmgang::cli

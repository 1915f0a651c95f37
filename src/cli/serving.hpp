#pragma once

#include "cli/command.hpp"
#include "server/app.hpp"

// What `serve`, `watch` and `play` share.
namespace holmgang::cli {

std::vector<Argument> with_serving_flags(std::vector<Argument> arguments);

/// Serves the app until Ctrl-C. `prepare` runs once the port is had, and returns the app's address to open.
int serve_app(const Invocation& invocation, const std::filesystem::path& folder,
              const std::function<std::string(server::App&)>& prepare);

/// As one segment of an address.
std::string percent_encoded(std::string_view text);

}  // namespace holmgang::cli

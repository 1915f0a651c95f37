#include "cli/serving.hpp"

#include <fmt/core.h>

#include <cctype>

#include "cli/browser.hpp"
#include "cli/hosting_options.hpp"
#include "cli/options.hpp"
#include "holmgang/core/text.hpp"
#include "server/http/http_server.hpp"

namespace holmgang::cli {
namespace {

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
  const std::string screen = prepare(app);
  const auto address_with = [&](const char* key, const std::string& secret) {
    return fmt::format("http://{}:{}/?{}={}{}", host_in_address(options.host), http.port(), key, secret,
                       screen);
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

#include <fmt/core.h>

#include "cli/league_options.hpp"
#include "cli/serving.hpp"
#include "holmgang/core/text.hpp"
#include "league/site/site.hpp"
#include "server/http/http_server.hpp"

namespace holmgang::cli {
namespace {

int serve_league(const Invocation& invocation) {
  const auto announce = [](const std::string& news) {
    std::fprintf(stderr, "%s\n", printable(news).c_str());
  };
  league::RefereeOptions options = referee_options_from(invocation);
  options.on_trouble = announce;
  league::League served(invocation.registry, invocation.text("DIR"));
  const std::string host = host_from(invocation);
  server::HttpServer http(host, port_from(invocation));
  const league::Referee referee(served, options);
  league::Site site(served, referee);

  const std::string origin = origin_of(host, http.port());
  fmt::print("{}/\n", origin);
  std::fflush(stdout);
  announce(fmt::format("The leaderboard is at that address. The private links are in {}. Ctrl-C stops.",
                       (served.folder() / league::links_name).string()));
  if (const std::string url = served.settings()->url; url != origin)
    announce(fmt::format("Links lead to {}, which is the url in {}.", url, league::settings_name));
  http.run(site);
  return 0;
}

}  // namespace

Command league_serve_command() {
  return {"league serve", "Serve a league's site, and play its matches",
          with_runner_flags(with_listening_flags({league_folder_argument()})), "league serve ai101",
          serve_league};
}

}  // namespace holmgang::cli

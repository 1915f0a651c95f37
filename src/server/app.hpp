#pragma once

#include "server/game_host.hpp"
#include "server/http/gate.hpp"
#include "server/inspector/observations.hpp"
#include "server/studio.hpp"

namespace holmgang::server {

struct AppOptions {
  std::filesystem::path folder;
  std::vector<std::string> agents;
  Hosting hosting;
  std::string host = "127.0.0.1";
  std::function<MatchHooks()> hooks_for_match = [] { return MatchHooks{}; };
  std::function<void(const std::string&)> announce;
};

/// The routes of web/src/api.ts. Destroying it ends and records the matches that are still being played.
class App final : public Application {
 public:
  App(const Registry& registry, const AppOptions& options);
  ~App() override { matches_.clear(); }  // Before the apps that they report to.

  Library& library() { return library_; }
  const std::string& token() const { return gate_.token(); }
  const std::string& ticket() const { return gate_.ticket(); }
  /// Returns its id. It starts when its viewers come.
  std::string add_match(MatchSpec spec);
  /// Throws InputError for an unknown game.
  GameApp& game_app(const std::string& game) const {
    return hosts_.at(context_.registry.game(game).name).app();
  }

  Admission admit(const Request& request) override;
  Reply reply(const Request& request) override;
  std::unique_ptr<Channel> open(const Request& request, std::function<void()> wake) override;
  void wind_up() override { matches_.clear(); }

 private:
  Value add_fork(const Fork& fork);
  Reply get(const Request& request);
  Value post(const Request& request);
  Value observation(const Value& request);

  Hosting hosting_;
  Gate gate_;
  Library library_;
  Context context_;
  Catalogue catalogue_;
  Studio studio_;
  ReplayObservations observations_;
  RunningMatches matches_;
  std::map<std::string, GameHost> hosts_;  ///< By game.
};

}  // namespace holmgang::server

#pragma once

#include "server/career/career.hpp"
#include "server/catalogue.hpp"
#include "server/heightmaps.hpp"
#include "server/http/gate.hpp"
#include "server/live_match.hpp"

namespace holmgang::server {

struct AppOptions {
  std::filesystem::path folder;
  std::vector<std::string> agents;
  Hosting hosting;
  std::string host = "127.0.0.1";
  std::function<MatchHooks()> hooks_for_match = [] { return MatchHooks{}; };
  std::function<void(const std::string&)> announce;
};

/// The routes of web/README.md. Destroying it ends and records the matches that are still being played.
class App final : public Application {
 public:
  App(const Registry& registry, const AppOptions& options);

  Library& library() { return library_; }
  const std::string& token() const { return gate_.token(); }
  const std::string& ticket() const { return gate_.ticket(); }
  /// Returns its id. It starts when its viewers come.
  std::string add_match(MatchSpec spec);
  /// For the new battles from this game's menu. Call it before serving. Throws InputError for bad terms.
  void set_terms(const std::string& game, const BattleTerms& terms);

  void admit(const Request& request) const override { gate_.admit(request); }
  std::size_t most_body_bytes(const Request& request) const override;
  Reply reply(const Request& request) override;
  std::unique_ptr<Channel> open(const Request& request, std::function<void()> wake) override;
  void wind_up() override;

 private:
  Reply get(const std::vector<std::string>& path);
  Value post(const std::string& what, const Value& body);
  Value overview();
  Draft draft_for(const Value& request) const;
  std::string add_battle(const Value& request);
  std::string add(std::unique_ptr<LiveMatch> match);
  void make_room();

  const Registry& registry_;
  Hosting hosting_;
  Gate gate_;
  Library library_;
  Catalogue catalogue_;
  Grounds grounds_;
  Heightmaps heightmaps_;
  std::map<std::string, BattleTerms> terms_;                               ///< By game.
  std::mutex starting_a_battle_;                                           ///< Taken before `mutex_`.
  std::shared_ptr<const void> training_places_ = std::make_shared<int>();  ///< Each Training holds a copy.
  std::mutex mutex_;
  int matches_made_ = 0;
  std::deque<std::pair<std::string, std::unique_ptr<LiveMatch>>> matches_;  ///< By id, oldest first.
};

}  // namespace holmgang::server

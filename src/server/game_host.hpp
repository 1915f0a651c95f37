#pragma once

#include "server/catalogue.hpp"
#include "server/live/running_matches.hpp"

namespace holmgang::server {

/// Serves one game's app.
class GameHost final : public AppHost {
 public:
  GameHost(const GameEntry& game, const Context& context, const Catalogue& catalogue, RunningMatches& matches)
      : game_(game), context_(context), catalogue_(catalogue), matches_(matches) {}

  /// That of a game without one refuses every request.
  GameApp& app() const { return *app_; }

  const Registry& registry() const override { return context_.registry; }
  std::filesystem::path profiles_folder() const override { return data_folder() / "profiles" / game_.name; }
  std::vector<AgentSpec> presets() const override;
  Match new_match(const MatchSpec& spec) const override;
  std::string play(Match match, std::unique_ptr<MatchListener> listener) override;
  void end(const std::string& id) override { matches_.end(id); }
  std::unique_ptr<TerrainFeed> feed_terrain(Landscape landscape, double reach,
                                            std::function<void()> wake) const override;

 private:
  const GameEntry& game_;
  const Context& context_;
  const Catalogue& catalogue_;
  RunningMatches& matches_;
  std::unique_ptr<GameApp> app_ = game_.app != nullptr ? game_.app(*this) : std::make_unique<GameApp>();
};

}  // namespace holmgang::server
